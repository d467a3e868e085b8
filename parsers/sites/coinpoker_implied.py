"""What CoinPoker's hands leave implied: blinds that were not paid, the splash's winner, a cash-out."""

from collections import Counter
from dataclasses import replace

from parsers.game.errors import HandError
from parsers.game.events import Event, RawHand, Verb

_BLINDS = (Verb.SMALL_BLIND, Verb.BIG_BLIND)
_STREETS = (Verb.FLOP, Verb.TURN, Verb.RIVER)
_LIVE = frozenset({*_BLINDS, Verb.POST, Verb.STRADDLE, Verb.CALL, Verb.ADD, Verb.TOTAL})


def complete(raw: RawHand) -> None:
    events, spent, posted = raw.events, set(), {}
    for at, (player, event) in enumerate(events):
        if event.verb is Verb.FLOP:
            break
        if event.verb is Verb.ANTE and event.amount == raw.seats[player].stack:
            spent.add(player)
        elif event.verb in _BLINDS and player in spent:  # printed, though nothing was left to post
            events[at] = player, event._replace(amount=0, all_in=False)
        elif event.verb is Verb.POST and not _bets_make_the_pot(raw):
            posted[player] = event.amount
        elif event.verb is Verb.TOTAL and player in posted:  # some clients leave the post out of the total
            events[at] = player, event._replace(amount=event.amount + posted[player])
    if any(event.verb is Verb.HOUSE for _, event in events):
        _award_splash(raw)
    elif not raw.entry and _has_one_award(raw):
        raw.conventions = replace(raw.conventions, unmarked_cash_outs=True)
    # The summary gives only the first of a player's pots.
    raw.events = [pair for pair in raw.events if pair[1].verb is not Verb.SUMMARY_WIN]


def _total(raw: RawHand, *verbs: Verb) -> int:
    return sum(event.amount for _, event in raw.events if event.verb in verbs)


def _stakes(raw: RawHand) -> Counter[int]:
    stakes, bets = Counter[int](), Counter[int]()
    for player, (verb, chips, _, _) in raw.events:
        if verb in _STREETS:
            bets.clear()
        elif verb in _LIVE:
            chips -= bets[player] if verb in (Verb.TOTAL, Verb.STRADDLE) else 0
            bets[player] += chips
            stakes[player] += chips
        elif verb is Verb.ANTE:
            stakes[player] += chips
    return stakes


def _bets_make_the_pot(raw: RawHand) -> bool:
    return _stakes(raw).total() + _total(raw, Verb.HOUSE) - _total(raw, Verb.RETURNED) == _total(
        raw, Verb.POT
    )


def _award_splash(raw: RawHand) -> None:
    """The winner takes the splash on top of what `collected` says. How a split shares it is not told."""
    winners = {player for player, event in raw.events if event.verb is Verb.WIN}
    splash = _total(raw, Verb.HOUSE)
    if _total(raw, Verb.POT) - _total(raw, Verb.FEE, Verb.JACKPOT, Verb.WIN) == splash:
        if len(winners) > 1:
            raise HandError("the file does not say how the splash was shared among the winners")
        raw.events += [(winner, Event(Verb.WIN, splash)) for winner in winners]


def _has_one_award(raw: RawHand) -> bool:
    """No line marks a cash-out: the winner just collects less than the pot. So would a lost line make it
    seem, if the hand had a second pot, board or winner."""
    told = [
        (p, e.verb, e.amount)
        for p, e in raw.events
        if e.verb in (Verb.WIN, Verb.SUMMARY_WIN, Verb.OTHER_BOARD)
    ]
    if len(told) != 2 or told[1] != (told[0][0], Verb.SUMMARY_WIN, told[0][2]):
        return False
    stakes, folded = _stakes(raw), {player for player, event in raw.events if event.verb is Verb.FOLD}
    matched = sorted([0, 0, *stakes.values()])[-2]
    return all(chips >= matched for player, chips in stakes.items() if player not in folded)
