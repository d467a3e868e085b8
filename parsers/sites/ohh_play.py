"""The rounds and pots of an Open Hand History, read into events."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from parsers.game.errors import HandError, quoted
from parsers.game.events import TABLE, Event, Fees, RawHand, Verb
from parsers.text import money
from parsers.text.cards import cards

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
_DECISIONS = (Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.ADD)

Fields = dict[str, Any]


def word(value: object) -> str:
    """A name from one of the standard's lists, whose case and spacing vary by writer."""
    return re.sub("[^a-z0-9]", "", str(value or "").lower())


def amount(fields: Fields, key: str) -> int:
    return money.exact(fields.get(key) or 0)


def _seat(fields: Fields, seats: dict[str, int]) -> int:
    if str(fields.get("player_id")) not in seats:
        raise HandError("someone who is not seated takes part")
    return seats[str(fields["player_id"])]


def _cards(fields: Fields) -> str:
    faces = fields.get("cards") or ""
    return cards(faces if isinstance(faces, str) else " ".join(faces))


def read_rounds(raw: RawHand, rounds: list[Fields], seats: dict[str, int]) -> None:
    events, blinds = raw.events, Counter[int]()
    runs: list[dict[Verb, str]] = [{}]
    for part in sorted(rounds, key=lambda part: int(part.get("id") or 0)):
        if street := _STREETS.get(word(part.get("street"))):
            # A street that comes again is of another run; its cards may be new ones or the whole board.
            run = next((run for run in runs if street not in run), None)
            if run is None:
                runs.append(run := {})
            run[street] = _cards(part)[-6 if street is Verb.FLOP else -2 :]
            if run is runs[0]:
                events.append((TABLE, Event(street, cards=_cards(part))))
        for action in sorted(part.get("actions") or (), key=lambda act: int(act.get("action_number") or 0)):
            kind = word(action.get("action"))
            if kind == "playeradjustment":
                events.append((_seat(action, seats), _beside_the_pot(action.get("amount") or 0)))
                continue
            chips = amount(action, "amount")
            if kind in _ACTIONS:
                player, verb = _seat(action, seats), _ACTIONS[kind]
                if verb in (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.STRADDLE):
                    blinds[player] += chips
                chips = blinds[player] if verb is Verb.STRADDLE else chips
                events.append((player, Event(verb, chips, all_in=action.get("is_allin") is True)))
            elif kind in _HOLDINGS:
                events.append((_seat(action, seats), Event(_HOLDINGS[kind], cards=_cards(action))))
            elif kind in ("addedtopot", "addtopot"):
                _add_to_pot(raw, seats.get(str(action.get("player_id"))), chips)
            elif chips and kind not in _BESIDE_THE_POT:
                raise HandError(f"the action {quoted(str(action.get('action')))} is not understood")
    events += [(TABLE, Event(Verb.OTHER_BOARD, cards="".join(run.values()))) for run in runs[1:]]


def _beside_the_pot(signed: object) -> Event:
    text = str(signed)
    return Event(Verb.DEAL_LOSS if text[0] == "-" else Verb.DEAL_GAIN, money.exact(text.removeprefix("-")))


def _add_to_pot(raw: RawHand, player: int | None, chips: int) -> None:
    """The room's money, or else the named player's, which is dead and so joins the posts."""
    if player is None:
        raw.events.append((TABLE, Event(Verb.HOUSE, chips)))
    else:
        play = (at for at, (_, event) in enumerate(raw.events) if event.verb in (*_DECISIONS, Verb.FLOP))
        raw.events.insert(next(play, len(raw.events)), (player, Event(Verb.DEAD, chips)))


def read_pots(raw: RawHand, hand: Fields, seats: dict[str, int]) -> None:
    events, pots = raw.events, hand.get("pots") or ()
    if all(pot.get("amount") is not None for pot in pots):
        events.append((TABLE, Event(Verb.POT, sum(amount(pot, "amount") for pot in pots))))
    jackpot = sum(amount(pot, "jackpot") for pot in pots)
    events.append((TABLE, Event(Verb.JACKPOT, jackpot)))
    if any(pot.get("rake") is not None for pot in pots):
        events.append((TABLE, Event(Verb.FEE, sum(amount(pot, "rake") for pot in pots))))
    elif jackpot:  # the rake is still to be inferred
        raw.conventions = replace(raw.conventions, fees=Fees.UNDERSTATED, hidden_fee=jackpot)
    # Summed, since equal payments from two pots would pass for one printed twice.
    paid = Counter[tuple[int, Verb]]()
    for pot in pots:
        for win in pot.get("player_wins") or ():
            player = _seat(win, seats)
            events.append((player, Event(Verb.WIN, amount(win, "win_amount"))))
            paid[player, Verb.CASH_OUT] += amount(win, "cashout_amount")
            bonus = _beside_the_pot(win.get("bonus_amount") or 0)  # below nothing, it paid for insurance
            paid[player, bonus.verb] += bonus.amount
    events += [(player, Event(verb, chips)) for (player, verb), chips in paid.items() if chips]
    for bounty in hand.get("tournament_bounties") or ():
        events.append((_seat(bounty, seats), Event(Verb.BOUNTY, amount(bounty, "bounty_won"))))
