"""ClubGG, which writes GGPoker's layout. Only its ids tell it apart."""

from parsers.sites.ggpoker import CLUB_ID, format_of

FORMATS = (format_of("clubgg", rf"Poker Hand #{CLUB_ID}\w+: "),)
