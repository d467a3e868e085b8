"""Brands that misprint the rake. A hand is mended only if its figures show that very fault."""

from collections import Counter

from parsers.game.chips import CENT
from parsers.game.events import TABLE, Event, RawHand, Verb


def _by_player(raw: RawHand, verb: Verb) -> Counter[int]:
    amounts: Counter[int] = Counter()
    for player, event in raw.events:
        if event.verb is verb:
            amounts[player] += event.amount
    return amounts


def _fees(raw: RawHand) -> int:
    return _by_player(raw, Verb.FEE)[TABLE] + _by_player(raw, Verb.JACKPOT)[TABLE]


def _take_from_wins(raw: RawHand) -> None:
    """The winners are said to collect the whole pot. Each bears the rake on their share, to the cent."""
    wins = {verb: _by_player(raw, verb) for verb in (Verb.WIN, Verb.SUMMARY_WIN)}
    won = wins[Verb.WIN] | wins[Verb.SUMMARY_WIN]
    pot, rake = _by_player(raw, Verb.POT)[TABLE], _fees(raw)
    if won.total() != pot or rake >= pot:
        return
    for player, chips in won.items():
        share = rake if chips == pot else rake * chips // pot // CENT * CENT
        raw.events += [(player, Event(verb, -share)) for verb in wins if player in wins[verb]]
        pot, rake = pot - chips, rake - share


def _lower_to_what_is_taken(raw: RawHand) -> None:
    wins = [pair for pair in raw.events if pair[1].verb is Verb.WIN]
    taken = _by_player(raw, Verb.POT)[TABLE] - _by_player(raw, Verb.WIN).total()
    printed = _fees(raw)
    if 0 < taken < printed and len(set(wins)) == len(wins):  # a doubled win would look the same
        raw.events.append((TABLE, Event(Verb.FEE, taken - printed)))


MENDS = {"in_wins": _take_from_wins, "overstated": _lower_to_what_is_taken}
