"""Open Hand History, the JSON standard that trackers and converters write for any room."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import Any

from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import TABLE, Conventions, Event, Fees, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry, Seat
from parsers.text import games, money
from parsers.text.cards import cards
from parsers.text.documents import json_end, load_json
from parsers.text.formats import Block, Context, Format

# No action returns a bet, and some writers count it in the pot.
CONVENTIONS = Conventions(Uncalled.EITHER, fees=Fees.INFERRED_IF_ABSENT)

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
_ACTIONS = {
    "postante": Verb.ANTE,
    "postsb": Verb.SMALL_BLIND,
    "postbb": Verb.BIG_BLIND,
    "postdead": Verb.DEAD,
    "postextrablind": Verb.POST,
    "straddle": Verb.STRADDLE,
    "fold": Verb.FOLD,
    "check": Verb.CHECK,
    "call": Verb.CALL,
    "bet": Verb.ADD,
    "raise": Verb.ADD,
}
_HOLDINGS = {"dealtcards": Verb.DEALT, "showscards": Verb.SHOW, "muckscards": Verb.HOLDS}
_BESIDE_THE_POT = frozenset({"addedchips", "addedtostack", "addtostack", "sitsdown", "standsup", "payout"})
_STREETS = {"flop": Verb.FLOP, "turn": Verb.TURN, "river": Verb.RIVER}
_NO_CURRENCY = frozenset({"", "play", "playmoney", "pm", "xpm", "xxx", "fun", "chips", "none"})

Fields = dict[str, Any]


def _word(value: object) -> str:
    """A name from one of the standard's lists, whose case and spacing vary by writer."""
    return re.sub("[^a-z0-9]", "", str(value or "").lower())


def _amount(fields: Fields, key: str) -> int:
    return money.exact(fields.get(key) or 0)


def _currency(fields: Fields) -> str | None:
    text = str(fields.get("currency") or "")[:20]
    return money.currency(text) or (None if _word(text) in _NO_CURRENCY else _word(text).upper())


def _site(hand: Fields) -> str:
    names = [_word(hand.get(key))[:40] for key in ("site_name", "network_name")]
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


def _entry(hand: Fields) -> Entry | None:
    info = hand.get("tournament_info") or {}
    number = info.get("tournament_number")
    if not hand.get("tournament", bool(number)):
        return None
    if not number:
        raise HandError("the hand is from a tournament, but does not say which")
    priced = info.get("buyin_amount") is not None
    named = info if "currency" in info else hand
    return Entry(
        str(number),
        str(info.get("name") or "") or None,
        _currency(named) or (PLAY_MONEY if named.get("currency") else None),
        _amount(info, "buyin_amount") + _amount(info, "bounty_fee_amount") if priced else None,
        _amount(info, "fee_amount") if info.get("fee_amount") is not None else None,
    )


def _read(block: Block, context: Context) -> RawHand:
    try:
        hand = load_json(block.text[: json_end(block.text)])["ohh"]
    except CutOffError:
        raise CutOffError from None
    limit, site = hand.get("bet_limit") or {}, _site(hand)
    raw = RawHand(
        site,
        str(hand["game_number"]),
        games.game(str(hand["game_type"])[:60]),
        games.betting(str(limit.get("bet_type"))[:60]),
        CONVENTIONS,
        currency=_currency(hand),
        time=_time(hand.get("start_date_utc")),
        small_blind=_amount(hand, "small_blind_amount"),
        big_blind=_amount(hand, "big_blind_amount"),
        ante=_amount(hand, "ante_amount"),
        cap=_amount(limit, "bet_cap"),
        table_name=str(hand.get("table_name") or "") or None,
        max_seats=max(0, int(hand.get("table_size") or 0)) or None,
        button=None if hand.get("dealer_seat") is None else int(hand["dealer_seat"]),
        entry=_entry(hand),
        anonymous=site == "bovada" or "anonymous" in map(_word, hand.get("flags") or ()),
    )
    seats: dict[str, int] = {}
    for player in hand["players"]:
        seat = Seat(int(player["seat"]), str(player["name"]), money.exact(player["starting_stack"]))
        if str(player["id"]) in seats or not 0 <= seat.number < 1000:
            raise HandError(f"{quoted(seat.name)} has no id or seat of their own")
        seats[str(player["id"])] = len(raw.seats)
        raw.seats.append(seat)
    raw.hero = seats.get(str(hand.get("hero_player_id")))
    _read_rounds(raw, hand["rounds"], seats)
    _read_pots(raw, hand, seats)
    return raw


def _seat(fields: Fields, seats: dict[str, int]) -> int:
    if str(fields.get("player_id")) not in seats:
        raise HandError("someone who is not seated takes part")
    return seats[str(fields["player_id"])]


def _cards(fields: Fields) -> str:
    faces = fields.get("cards") or ""
    return cards(faces if isinstance(faces, str) else " ".join(faces))


def _read_rounds(raw: RawHand, rounds: list[Fields], seats: dict[str, int]) -> None:
    events, blinds = raw.events, Counter[int]()
    runs: list[dict[Verb, str]] = [{}]
    for part in sorted(rounds, key=lambda part: int(part.get("id") or 0)):
        if street := _STREETS.get(_word(part.get("street"))):
            # A street that comes again is of another run; its cards may be new ones or the whole board.
            run = next((run for run in runs if street not in run), None)
            if run is None:
                runs.append(run := {})
            run[street] = _cards(part)[-6 if street is Verb.FLOP else -2 :]
            if run is runs[0]:
                events.append((TABLE, Event(street, cards=_cards(part))))
        for action in sorted(part.get("actions") or (), key=lambda act: int(act.get("action_number") or 0)):
            kind, chips = _word(action.get("action")), _amount(action, "amount")
            if kind in _ACTIONS:
                player, verb = _seat(action, seats), _ACTIONS[kind]
                if verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.STRADDLE):
                    blinds[player] += chips
                chips = blinds[player] if verb is Verb.STRADDLE else chips
                events.append((player, Event(verb, chips, all_in=action.get("is_allin") is True)))
            elif kind in _HOLDINGS:
                events.append((_seat(action, seats), Event(_HOLDINGS[kind], cards=_cards(action))))
            elif kind in ("addedtopot", "addtopot") and str(action.get("player_id")) not in seats:
                events.append((TABLE, Event(Verb.HOUSE, chips)))
            elif chips and kind not in _BESIDE_THE_POT:
                raise HandError(f"the action {quoted(str(action.get('action')))} is not understood")
    events += [(TABLE, Event(Verb.OTHER_BOARD, cards="".join(run.values()))) for run in runs[1:]]


def _read_pots(raw: RawHand, hand: Fields, seats: dict[str, int]) -> None:
    events, pots = raw.events, hand.get("pots") or ()
    if all(pot.get("amount") is not None for pot in pots):
        events.append((TABLE, Event(Verb.POT, sum(_amount(pot, "amount") for pot in pots))))
    for pot in pots:
        if pot.get("rake") is not None:
            events.append((TABLE, Event(Verb.FEE, _amount(pot, "rake") + _amount(pot, "jackpot"))))
        for win in pot.get("player_wins") or ():
            if _amount(win, "bonus_amount"):
                raise HandError("a bonus is paid, and the file does not say whether from the pot")
            events.append((_seat(win, seats), Event(Verb.WIN, _amount(win, "win_amount"))))
            if paid := _amount(win, "cashout_amount"):
                events.append((_seat(win, seats), Event(Verb.CASH_OUT, paid)))
    for bounty in hand.get("tournament_bounties") or ():
        events.append((_seat(bounty, seats), Event(Verb.BOUNTY, _amount(bounty, "bounty_won"))))


FORMATS = (
    Format(
        "ohh",
        "ohh",
        r'\{\s*"ohh"\s*:',
        _read,
        hand_id=r'"game_number"\s*:\s*"?([\w-]+)',
        opens_mid_line=lambda _: True,
    ),
)
