"""What Bovada's hands leave implied: which post an all-in was, where streets begin, what was shown."""

from collections import Counter
from itertools import groupby
from operator import eq

from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.sites.turn_order import refuse_skipped_turn

Events = list[tuple[int, Event]]

_STREETS = (Verb.FLOP, Verb.TURN, Verb.RIVER)
_DECISIONS = frozenset({Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.ADD, Verb.TOTAL})
_LIVE_POSTS = frozenset({Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.BOTH_BLINDS})
_NEVER_TWICE = _DECISIONS | _LIVE_POSTS | {Verb.ANTE, Verb.RETURNED, Verb.PRIZE, *_STREETS}
_DEAL = (TABLE, Event(Verb.DEALT))  # the line that heads the hole cards


def complete(raw: RawHand) -> None:
    events = raw.events = _without_echoes(raw.events)
    # The printed button is a chair at the table, which in a tournament is not the seat's number.
    raw.button = next((seat.number for seat in raw.seats if seat.name == "Dealer"), None)
    if _DEAL in events:
        _name_all_in_posts(raw, events.index(_DEAL))
        events = [pair for pair in events if pair != _DEAL]

    holdings = {player: event.cards for player, event in events if event.verb in (Verb.DEALT, Verb.HOLDS)}
    streets = 0
    for at, (player, event) in enumerate(events):
        if event.verb in _STREETS:
            if len(event.cards) == 2:  # early files have one wording for every street
                events[at] = player, event._replace(verb=_STREETS[min(streets, 2)])
            streets += 1
        elif event.verb is Verb.SHOW and not event.cards:
            events[at] = player, event._replace(cards=holdings.get(player, ""))
        elif event.verb is Verb.REBUY:  # only the chips are printed; the price is the buy-in
            events[at] = player, event._replace(amount=(raw.entry.buy_in or 0) if raw.entry else 0)
    if not streets and any(event.verb is Verb.BOARD for _, event in events):
        events = _with_streets(raw, events)
    raw.events = events
    if not raw.entry:
        refuse_skipped_turn(raw)


def _without_echoes(events: Events) -> Events:
    """The client sometimes writes a line three or four times running."""
    if not any(map(eq, events, events[1:])):
        return events
    has_streets = any(event.verb is Verb.FLOP for _, event in events)
    knocked_out = len({player for player, event in events if event.verb is Verb.PLACE})
    unexplained: Counter[int] = Counter()  # winnings beyond those that the summary gives
    summarised = {player for player, event in events if event.verb is Verb.SUMMARY_WIN}
    for player, event in events:
        if player in summarised and event.verb in (Verb.WIN, Verb.SUMMARY_WIN):
            unexplained[player] += event.amount if event.verb is Verb.WIN else -event.amount
    kept: Events = []
    for (player, event), run in groupby(events):
        count = len(list(run))
        if event.verb is Verb.WIN:  # two pots can be of one size
            while count > 1 and unexplained[player] >= event.amount:
                count, unexplained[player] = count - 1, unexplained[player] - event.amount
        elif event.verb is Verb.BOUNTY:
            count = min(count, max(knocked_out, 1))
        elif event.verb in _NEVER_TWICE and (has_streets or event.verb is not Verb.CHECK):
            count = 1
        kept += [(player, event)] * count
    return kept


def _name_all_in_posts(raw: RawHand, deal: int) -> None:
    """An ante or a blind that takes a whole stack is printed only as `All-in`."""
    posts = raw.events[:deal]
    anted = {player for player, event in posts if event.verb is Verb.ANTE}
    names = [seat.name for seat in raw.seats]
    small = "Small Blind" if "Small Blind" in names or "UTG" in names else "Dealer"
    for at, (player, event) in enumerate(posts):
        if event.verb is Verb.ADD:
            blind = {small: Verb.SMALL_BLIND, "Big Blind": Verb.BIG_BLIND}.get(names[player], Verb.POST)
            verb = Verb.ANTE if anted and player not in anted else blind
            raw.events[at] = player, event._replace(verb=verb)


def _with_streets(raw: RawHand, events: Events) -> Events:
    """Some files of 2012 print no streets. One ends when everyone who can act has, and the bets are level."""
    behind = [seat.stack for seat in raw.seats]
    live = {player for player, event in events if event.verb is Verb.DEALT or event.verb in _DECISIONS}
    big_blind = max([event.amount for _, event in events if event.verb is Verb.BIG_BLIND], default=0)
    bets, acted, streets = [0] * len(behind), set[int](), iter(_STREETS)
    spelled: Events = []
    for player, event in events:
        verb, chips = event.verb, event.amount
        if verb in _DECISIONS:
            able, highest = [other for other in live if behind[other] > 0], max(bets)
            if all(other in acted and bets[other] == highest for other in able):
                spelled.append((TABLE, Event(next(streets, Verb.RIVER))))
                bets, acted = [0] * len(behind), set()
            acted.add(player)
            if verb is Verb.FOLD:
                live.discard(player)
        if verb in _DECISIONS or verb in _LIVE_POSTS or verb is Verb.ANTE:
            chips -= bets[player] if verb is Verb.TOTAL else 0
            behind[player] -= chips
            if verb is not Verb.ANTE:
                bets[player] += min(chips, big_blind or chips) if verb is Verb.BOTH_BLINDS else chips
        spelled.append((player, event))
    return spelled
