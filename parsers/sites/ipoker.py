"""iPoker and its skins, and the converters that write its XML."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from parsers.game.errors import HandError, UnsupportedGameError
from parsers.game.events import RawHand
from parsers.game.hand import Seat, TournamentSummary
from parsers.sites.ipoker_rounds import optional_amount, read_rounds
from parsers.sites.ipoker_session import SITE, moment, place, read_result, read_session
from parsers.sites.unclear_blinds import find_big_blind
from parsers.sites.xml_games import is_game, load_game, marked_by, refuse_unknown_money, split_games, tag
from parsers.text import games, money
from parsers.text.formats import Block, Context, Format

_PLAYER_FIELDS = frozenset({"name", "chips", "bet", "win", "rakeamount", "rebuy", "addon", "knockout"})
_GAME_FIELDS = frozenset({"players", "smallblind", "bigblind", "ante"})
# Under any other root, the header is the one `<general>` that lists no players.
_HEADER = (
    r"<session(?![\w-])(?:[^<]++|<(?!/general>|(?:game|session)(?![\w-])))*+(?:</general>)?"
    r"|<general(?![\w-])(?:[^<]++|<(?!/general>|(?:game|general|players)(?![\w-])))*+</general>"
)


def _split(text: str) -> Iterator[Block]:
    """The games, and each header that gives a result or that cannot be read and has no game to say so."""
    blocks = _under_sessions(list(split_games(text, _HEADER)))
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        try:
            wanted = is_game(block) or place(read_session(block.text)) is not None
        except ValueError:
            wanted = following is None or not is_game(following)
        if wanted:
            yield block


def _under_sessions(blocks: list[Block]) -> list[Block]:
    """Give each header the usual shape, whatever its root is called and though it follows its games."""
    shaped: list[Block] = []
    header, waiting = "<session>", 0  # from there on, no block has had a `<general>`
    for block in blocks:
        if is_game(block):
            shaped.append(block._replace(preamble=block.preamble and header))
        elif block.text.startswith("<session"):
            header, waiting = block.text, len(shaped)
            shaped.append(block)
        elif "<general" in header:
            header = f"<session>{block.text}"
            shaped.append(block._replace(text=header))
        else:
            header += block.text
            earlier = [game._replace(preamble=header) for game in shaped[waiting:] if is_game(game)]
            shaped[waiting:] = [block._replace(text=header), *earlier]
    return shaped


def _join(blocks: Sequence[Block]) -> str:
    sessions = []
    for header, group in groupby(blocks, lambda block: block.preamble if is_game(block) else block.text):
        hands = [block.text for block in group if is_game(block)]
        sessions.append("\n".join([header.partition("</session>")[0], *hands, "</session>\n"]))
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "".join(sessions)


def _read(block: Block, context: Context) -> RawHand | TournamentSummary:
    if not is_game(block):
        return read_result(read_session(block.text), context)
    # Some exports stop after a hand's last round, without closing it.
    text = block.text.removesuffix("</session>").rstrip()
    unclosed = text.endswith("</round>")
    game = load_game(text + "</game>" if unclosed else text)
    session = read_session(block.preamble)
    fields, size = session.fields, session.fields.get("tablesize", "")
    raw = RawHand(
        SITE,
        game.attrib["gamecode"],
        _game(session.game_words, game),
        session.betting,
        session.conventions,
        currency=session.currency,
        time=moment(game.findtext("general/startdate", "")),
        small_blind=optional_amount(game.findtext("general/smallblind")) or session.small_blind,
        big_blind=optional_amount(game.findtext("general/bigblind")) or session.big_blind,
        ante=optional_amount(game.findtext("general/ante")),
        table_name=re.sub(r", \d{5,}.*", "", fields.get("tablename", "")).strip() or None,
        max_seats=int(size) if size.isdecimal() else None,
        entry=session.entry,
    )
    refuse_unknown_money(game, ("general", "round"))
    for general in game.iterfind("general"):
        refuse_unknown_money(general, _GAME_FIELDS)
    players = [player for player in game.iterfind("general/players/player") if player.get("name")]
    for index, player in enumerate(players):
        refuse_unknown_money(player, _PLAYER_FIELDS)
        seat = Seat(int(player.attrib["seat"]), player.attrib["name"], money.amount(player.attrib["chips"]))
        raw.seats.append(seat)
        if player.get("dealer") == "1":
            raw.button = seat.number
        if seat.name == fields.get("nickname"):
            raw.hero = index
    opponents = [seat for index, seat in enumerate(raw.seats) if index != raw.hero]
    raw.anonymous = all(seat.name == f"Player {seat.number}" for seat in opponents)
    if players and all("win" not in player.attrib for player in players):
        raise HandError("the file gives only the start of the hand, and no winnings")
    read_rounds(raw, game, players, unclosed)
    raw.big_blind = raw.big_blind or find_big_blind(raw)
    return raw


def _game(words: str, game: Element) -> str:
    """Some titles name no game, or name it in another language; then the size of a holding tells."""
    try:
        return games.game(words)
    except HandError as error:
        sizes = {len((held.text or "").split()) for held in game.iterfind("round/cards[@type='Pocket']")}
        if not sizes or not sizes <= {2, 4, 5, 6} or isinstance(error, UnsupportedGameError):
            raise
    return games.game(f"{'Omaha' if max(sizes) > 2 else 'Holdem'} {words}")


FORMATS = (
    Format(
        "ipoker",
        SITE,
        marked_by(tag("session", r"sessioncode\s*="), tag("game", r"gamecode\s*=")),
        _read,
        hand_id=r'gamecode="(\w+)',
        split=_split,
        join=_join,
        opens_mid_line=lambda _: True,
    ),
)
