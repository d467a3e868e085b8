"""GGPoker and its skins. Times are by the player's clock, and the hero is always `Hero`."""

import re
from dataclasses import replace
from functools import lru_cache

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import Conventions, RawHand, Uncalled
from parsers.game.hand import Entry
from parsers.sites.seat_bounties import note_bounties
from parsers.text import clocks, games, money, times
from parsers.text.formats import Block, Context, Format
from parsers.text.lines import FOLDED, Layout

CONVENTIONS = Conventions(uncalled=Uncalled.EITHER, time_zone=clocks.OWN)
CLUB_ID = "(?:tour|ring)_"  # how ClubGG's ids begin

_HEADER = re.compile(rf"Poker Hand #(\w+): *+(.*) - ({times.DATE_TIME}) ?(\w*)")
_TOURNAMENT = re.compile(r"Tournament #(\d+), *+(.*?)(?<! ) *+- *+Level ?\d* ?(\(.*)")
# A tournament's name may itself mention a game, so the game is what comes last.
_LAST_GAME = re.compile(r"(.*) ((?:Hold'em|NLH|Omaha|PLO\d?|ShortDeck|Short Deck|Stud|Razz)\b.*)", re.I)
_TABLE = re.compile(r"Table '(.*)' (\d+)-max (?:\(.*\) )?Seat #(\d+) is the button")
_CLUB_ID = re.compile(CLUB_ID)
_AMOUNTS = re.compile(money.AMOUNT)


@lru_cache(maxsize=4096)
def _level(text: str) -> tuple[str, str | None, list[int], Entry | None]:
    entry = None
    if tournament := _TOURNAMENT.fullmatch(text):
        named = _LAST_GAME.fullmatch(tournament[2])
        name, words = named.groups() if named else (None, tournament[2])
        entry, stakes = Entry(tournament[1], name), tournament[3]
    else:
        words, _, stakes = re.split(r"(\((?=\D{0,3}\d))", text + "(0", maxsplit=1)
    sizes = [money.amount(size) for size in _AMOUNTS.findall(stakes.removesuffix("(0"))]
    # Short deck states only its button blind.
    sizes = [0, *sizes] if len(sizes) == 1 else sizes
    return games.game(words), games.betting(words), [*sizes, 0, 0, 0], entry


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    table = _TABLE.fullmatch(lines[-1])
    if not found or not table:
        raise HandError(f"the header is not understood: {quoted(lines[-1 if found else 0])}")
    if " Hand #" in found[2] or any(" Hand #" in line for line in lines[1:-1]):
        raise CutOffError("the hand is cut off, and runs into the next one")
    game, betting, sizes, entry = _level(found[2])
    return RawHand(
        "clubgg" if _CLUB_ID.match(found[1]) else "ggpoker",
        found[1],
        game,
        betting,
        CONVENTIONS,
        currency=money.currency(found[2]),
        time=times.moment(found[3], found[4]),
        small_blind=sizes[0],
        big_blind=sizes[1],
        ante=sizes[2],
        table_name=table[1] or None,
        max_seats=int(table[2]),
        button=int(table[3]) or None,  # seat 0 is an empty one
        entry=entry,
    )


_FEE = r"(?: \| (?:Tax {doubtful_fee}|Rake {fee}|[A-Za-z ]+ {jackpot}))?"
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount}) in chips(?:, [^()]*)?\)(?: [a-z].*)?",
    player=(
        r": folds{fold}(?: \[{show}\])?",
        ": checks{check}",
        ": calls {call}{all_in}",
        ": (?:bets|Bet & Muck) {add}{all_in}",
        ": (?:raises|Bet & Muck) (?:{amount} )?to {total}{all_in}",
        ": posts (?:the )?ante {ante}{all_in}",
        ": posts small blind {small_blind}{all_in}",
        ": posts big blind {big_blind}{all_in}",
        ": posts button blind {button_blind}{all_in}",
        ": posts missed blind {dead}{all_in}",
        ": (?:posts )?straddles? {straddle}{all_in}",
        r": shows \[{show}\].*",
        r" collected {win} from (?:main |side )?pot(?:-\d+)?",
        r": (?:Pays Cashout Risk|pay premium of all-in insurance) \({deal_loss}\)",
        r": (?:Receives Cashout|(?:get|receives?) (?:a )?compensation \D*) ?\({deal_gain}\)",
        r": get an all-in insurance \(.*",
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        "Dealt to {name}(?<!\\]){dealt}",
        r"\*\*\* (?:FIRST )?FLOP \*\*\* +\[{flop}\]",
        r"\*\*\* (?:FIRST )?TURN \*\*\* +\[{turn}\]",
        r"\*\*\* (?:FIRST )?RIVER \*\*\* +\[{river}\]",
        r"\*\*\* (?:SECOND|THIRD) RIVER \*\*\* +\[{other_board}\]",
        r"\*\*\* .*",
        r"Uncalled bet \({returned}\) returned to {name}",
        r"Board \[.*",  # older files print a second run's board in just the same way
        "Cash Drop to Pot ?: total {house}",
        "Total pot {pot}" + _FEE * 7 + "{end}",
    ),
    idle_endings=FOLDED,
    summary=(
        r"(?:.*?(?:showed \[{show}\]|mucked \[{holds}\]))?"
        r"(?=.*, (?:Cashout Risk|AII Premium) \({summary_deal_loss}\)|)"
        r"(?=.*, (?:EV Cashout|AII Compensation) \({summary_cashed_out}|).*",
    ),
)


def _read(block: Block, context: Context) -> RawHand:
    """The preamble is the zone, where the file's name gave it away."""
    raw = LAYOUT.read(block, context)
    if block.preamble and raw.time and not raw.time.tzinfo:
        raw.time = raw.time.replace(tzinfo=times.zone(block.preamble))
    note_bounties(raw, block.text)
    return raw


def format_of(site: str, start: str) -> Format:
    return replace(LAYOUT.format(site, site, start), read=_read)


_PLAIN = format_of("ggpoker", rf"Poker(?<!oinPoker) Hand #(?!{CLUB_ID})\w+: ")


def _opens_mid_line(text: str) -> bool:
    """Other rooms' names end in "Poker" too. They print a zone, or bare numbers and `SHOW DOWN`."""
    found = _HEADER.fullmatch(text.partition("\n")[0].rstrip())
    if not found or found[4] or (found[1].isdigit() and "*** SHOWDOWN ***" not in text):
        return False
    return bool(_PLAIN.opens_mid_line and _PLAIN.opens_mid_line(text))


def _second_hand(text: str) -> int | None:
    """Within a hand that has failed, a header with a bare number is ours after all."""
    glued = _PLAIN.start_pattern.search(text, 1)
    if glued and _PLAIN.opens_mid_line and _PLAIN.opens_mid_line(text[glued.start() :]):
        return glued.start()
    return _PLAIN.second_hand(text) if _PLAIN.second_hand else None


FORMATS = (replace(_PLAIN, opens_mid_line=_opens_mid_line, second_hand=_second_hand),)
