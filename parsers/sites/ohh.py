"""Open Hand History, the JSON standard that trackers and converters write for any room."""

import re
from datetime import UTC, datetime

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Fees, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry, Seat
from parsers.sites import ohh_objects, own_exports
from parsers.sites.ohh_play import Fields, amount, read_pots, read_rounds, word
from parsers.text import games, money
from parsers.text.formats import Block, Context, Format

# No action returns a bet, and some writers count it in the pot. A writer has only the cards that its room printed.
CONVENTIONS = Conventions(Uncalled.EITHER, fees=Fees.INFERRED_IF_ABSENT, run_outs_omitted=True)

# Patterns for the start of a room's or network's name, in lower case without spaces or marks.
_SITES = {
    "pokerstars": "pokerstars",
    "ggpoker": "gg(?:poker|network|$)|natural8",
    "betonline": "betonline|chico|tigergaming|sportsbetting",
    "bovada": "bovada|bodog|ignition|paiwangluo",
    "partypoker": "party",
    "888": "888|pacific",
    "fulltilt": "fulltilt",
    "merge": "merge|carbon",
    "winamax": "winamax",
    "wpn": "wpn|winningpoker|americascardroom|acr(?:poker|$)|blackchip",
    "ipoker": "ipoker",
    "coinpoker": "coinpoker",
    "pokernow": "pokernow",
}
# A tournament's flags and type. The first format that fits is the one.
_FORMATS = {
    "lottery": {"lottery"},
    "satellite": {"satellite", "steps"},
    "knockout": {"bounty", "progressivebounty"},
    "sit_and_go": {"sng", "stt"},
    "multi_table": {"mtt"},
}
_NO_CURRENCY = frozenset({"", "play", "playmoney", "ppc", "pm", "xpm", "xxx", "fun", "chips", "none"})


def _currency(fields: Fields) -> str | None:
    text = str(fields.get("currency") or "")[:20]
    if word(text) == "xsc":
        return "SC"  # StarsCoin, as PokerStars prints it
    return money.currency(text) or (None if word(text) in _NO_CURRENCY else word(text).upper())


def _site(hand: Fields) -> str:
    names = [word(hand.get(key))[:40] for key in ("site_name", "network_name")]
    known = (site for name in names for site, pattern in _SITES.items() if re.match(pattern, name))
    return next(known, None) or names[0] or names[1] or "ohh"


def _time(text: str | None) -> datetime | None:
    if not text:
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise HandError(f"{quoted(text)} is not a date and time") from None
    if time.year < 1990:
        return None  # a writer's stand-in for no date
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _entry(hand: Fields, stand_ins: Fields) -> Entry | None:
    stated = hand.get("tournament_info") or {}
    info = {key: value for key, value in stated.items() if key not in stand_ins or value != stand_ins[key]}
    number = info.get("tournament_number")
    if not hand.get("tournament", bool(number)):
        return None
    if not number:
        raise HandError("the hand is from a tournament, but does not say which")
    priced = info.get("buyin_amount") is not None
    named = info if "currency" in info else hand
    marks = {word(mark) for mark in (*(info.get("flags") or ()), info.get("type"))}
    bounty, speed = amount(info, "bounty_fee_amount"), info.get("speed")
    return Entry(
        str(number),
        str(info.get("name") or "") or None,
        _currency(named) or (PLAY_MONEY if named.get("currency") else None),
        amount(info, "buyin_amount") + bounty if priced else None,
        amount(info, "fee_amount") if info.get("fee_amount") is not None else None,
        knockout=bool(bounty or marks & _FORMATS["knockout"]),
        bounty_buy_in=bounty or None,
        format=next((format for format, signs in _FORMATS.items() if marks & signs), None),
        speed=str((speed.get("type") if isinstance(speed, dict) else speed) or "") or None,
    )


def _tell_blinds(raw: RawHand) -> None:
    """The standard has no mark for a bomb pot, nor for short deck's button blind."""
    blinds = [at for at, (_, e) in enumerate(raw.events) if e.verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND)]
    raw.blinds_due = bool(blinds)
    if len(blinds) == 1 and raw.game == "shortdeck":
        player, event = raw.events[blinds[0]]
        if event.verb is Verb.BIG_BLIND and raw.seats[player].number == raw.button:
            raw.events[blinds[0]] = player, event._replace(verb=Verb.BUTTON_BLIND)


def _read(block: Block, context: Context) -> RawHand:
    hand = ohh_objects.load(block.text)
    limit, site = hand.get("bet_limit") or {}, _site(hand)
    extras = own_exports.read(hand.get(own_exports.KEY) or {})
    raw = RawHand(
        site,
        str(hand["game_number"]),
        games.game(str(hand["game_type"])[:60]),
        games.betting(str(limit.get("bet_type"))[:60]),
        CONVENTIONS,
        currency=_currency(hand),
        time=_time(hand.get("start_date_utc")),
        small_blind=amount(hand, "small_blind_amount"),
        big_blind=amount(hand, "big_blind_amount"),
        ante=amount(hand, "ante_amount"),
        cap=amount(limit, "bet_cap"),
        table_name=str(hand.get("table_name") or "") or None,
        max_seats=max(0, int(hand.get("table_size") or 0)) or None,
        button=None if hand.get("dealer_seat") is None else int(hand["dealer_seat"]),
        entry=_entry(hand, extras.stand_ins),
        anonymous=site == "bovada" or "anonymous" in map(word, hand.get("flags") or ()),
    )
    seats: dict[str, int] = {}
    for player in hand["players"]:
        seat = Seat(int(player["seat"]), str(player["name"]), money.exact(player["starting_stack"]))
        if str(player["id"]) in seats or not 0 <= seat.number < 1000:
            raise HandError(f"{quoted(seat.name)} has no id or seat of their own")
        seats[str(player["id"])] = len(raw.seats)
        raw.seats.append(seat)
        if bounty := amount(player, "player_bounty"):
            raw.bounties[seat.number] = bounty
    raw.hero = seats.get(str(hand.get("hero_player_id")))
    read_rounds(raw, hand["rounds"], seats)
    read_pots(raw, hand, seats)
    own_exports.restore(raw, extras)
    _tell_blinds(raw)
    own_exports.restore_seats(raw, [int(each.get("printed_seat", each["seat"])) for each in hand["players"]])
    return raw


FORMATS = (
    Format(
        "ohh",
        "ohh",
        ohh_objects.START,
        _read,
        hand_id=r'"game_number"\s*:\s*"?([\w-]+)',
        join=ohh_objects.join,
        start_ends=ohh_objects.START_ENDS,
        opens_mid_line=lambda _: True,
        second_hand=ohh_objects.second_hand,
        converted=True,
    ),
)
