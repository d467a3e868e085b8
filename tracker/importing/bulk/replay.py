"""The money of plain hands. Each step answers whether the hand is still plain.

What is worked out here must equal what `parsers.betting` and `parsers.payout` give for the same hand.
"""

from tracker.compiling import inline, kernel
from tracker.importing.bulk.records import Array, Did, Does, Record

_RING = 32  # seat numbers are below this


@kernel
def replay(hands: Array, all_events: Array, all_seats: Array, all_actions: Array) -> None:
    """A hand's actions are written from its first event's place on; it never has more."""
    for hand in hands:
        if hand.plain:
            events, actions = all_events[hand.first_event : hand.end_event], all_actions[hand.first_event :]
            seats = all_seats[hand.first_seat : hand.first_seat + hand.seated]
            hand.plain = (
                _deal_in(hand, events, seats)
                and _bet(hand, events, seats, actions)
                and _pay_out(hand, events, seats, actions)
                and _arrange(hand, seats, actions)
            )


@inline
def _deal_in(hand: Record, events: Array, seats: Array) -> bool:
    """Seat the players, and give those who take part their rows, from the button's left."""
    for event in events:
        if event.verb == Does.DECLINE:
            return False
        if event.verb == Does.SEAT:
            seats[event.player].number = event.amount
        elif event.verb == Does.STACK:
            seats[event.player].stack = event.amount
        elif event.verb <= Does.TOTAL or Does.DEALT <= event.verb <= Does.HOLDS:
            seats[event.player].dealt_in = True
    taken = 0
    for seat in seats:
        if seat.number >= _RING or taken >> seat.number & 1:
            return False
        taken |= 1 << seat.number
        hand.players += seat.dealt_in
        for other in seats:
            if (other.number - hand.button - 1) % _RING < (seat.number - hand.button - 1) % _RING:
                seat.row += other.dealt_in
    hand.live = hand.players
    return True


@inline
def _bet(hand: Record, events: Array, seats: Array, actions: Array) -> bool:
    for event in events:
        if Does.ANTE <= event.verb <= Does.BIG_BLIND:
            if not _post(hand, event, seats[event.player], actions[hand.steps]):
                return False
        elif Does.FOLD <= event.verb <= Does.TOTAL:
            if not _decide(hand, event, seats, actions[hand.steps]):
                return False
        elif Does.FLOP <= event.verb <= Does.RIVER:
            if event.verb != Does.FLOP + hand.street or not _is_settled(hand, seats):
                return False
            hand.street += 1
            hand.bet = hand.raises = hand.stayed = 0
            for seat in seats:
                seat.bet = seat.acted = 0
    return _is_settled(hand, seats)


@inline
def _post(hand: Record, event: Record, seat: Record, action: Record) -> bool:
    """One ante from each, then the small blind, then the big one, and nobody all-in."""
    added = event.amount
    if hand.big_blind or seat.bet or event.all_in or not 0 < added < seat.stack - seat.put_in:
        return False
    if event.verb == Does.ANTE and not (seat.ante or hand.small_blind):
        hand.ante = seat.ante = added
        action.action = Did.ANTE
    elif event.verb == Does.SMALL_BLIND and not hand.small_blind:
        hand.small_blind = seat.bet = added
        action.action = Did.SMALL_BLIND
    elif event.verb == Does.BIG_BLIND and 0 < hand.small_blind <= added:
        hand.big_blind = hand.bet = seat.bet = added
        action.action = Did.BIG_BLIND
    else:
        return False
    _record(hand, seat, action, added)
    return True


@inline
def _decide(hand: Record, event: Record, seats: Array, action: Record) -> bool:
    seat = seats[event.player]
    behind, added = seat.stack - seat.put_in, event.amount - seat.bet * (event.verb == Does.TOTAL)
    if seat.folded or not behind or hand.live < 2 or not hand.big_blind or not 0 <= added <= behind:
        return False
    if seat.acted and seat.bet == hand.bet:
        return False
    action.all_in, action.to_call = added == behind, min(behind, hand.bet - seat.bet)
    action.raises_before, action.stayed = hand.raises, hand.stayed
    for other in seats:
        if behind > action.to_call and other.dealt_in and not other.folded and other.row != seat.row:
            action.can_raise |= other.stack - other.put_in + other.bet > hand.bet
    _record(hand, seat, action, added)
    seat.bet, seat.acted = seat.bet + added, True
    if event.verb == Does.FOLD:
        action.action, seat.folded, seat.last_street = Did.FOLD, True, hand.street
        hand.live, hand.last_street = hand.live - 1, hand.street
    elif seat.bet > hand.bet and event.verb != Does.CALL:
        action.action = Did.RAISE if hand.bet else Did.BET
        hand.bet, hand.raises, hand.stayed = seat.bet, hand.raises + 1, 0
    elif added == action.to_call:
        action.action = Did.CALL if added else Did.CHECK
        hand.stayed += 1
    else:
        return False
    return bool(action.all_in or not event.all_in)


@inline
def _record(hand: Record, seat: Record, action: Record, added: int) -> None:
    action.player, action.street, action.amount = seat.row, hand.street, added
    action.pot_before, action.live = hand.pot, hand.live
    seat.put_in += added
    hand.pot += added
    hand.steps += 1


@inline
def _is_settled(hand: Record, seats: Array) -> bool:
    """Whether the blinds are in, and everyone has folded, matched the bet or gone all-in."""
    for seat in seats:
        if seat.dealt_in and not seat.folded and seat.bet < hand.bet and seat.put_in < seat.stack:
            return False
    return bool(hand.big_blind)


@inline
def _pay_out(hand: Record, events: Array, seats: Array, actions: Array) -> bool:
    printed_pot, ended = -1, False
    for event in events:
        if event.verb == Does.WIN:
            seats[event.player].won += event.amount
        elif event.verb == Does.SUMMARY_WIN:
            seats[event.player].summary_won += event.amount
        elif event.verb == Does.RETURNED and event.amount:
            seats[event.player].returned += event.amount
        elif event.verb == Does.FEE:
            hand.rake += event.amount
        elif event.verb == Does.POT:
            printed_pot = event.amount
        elif event.verb == Does.END:
            ended = True
        elif event.verb == Does.RETURNED or (event.verb == Does.DOUBTFUL_FEE and event.amount):
            return False
    highest = matched = paid = 0
    for seat in seats:
        highest, matched = max(highest, seat.put_in), max(matched, min(highest, seat.put_in))
    hand.street = actions[hand.steps - 1].street
    hand.last_street = 3 if hand.live > 1 else hand.last_street
    for seat in seats:
        live = seat.dealt_in and not seat.folded
        if seat.returned != max(0, seat.put_in - matched) or (seat.dealt_in and seat.ante != hand.ante):
            return False
        if (seat.won and not live) or (seat.summary_won and seat.summary_won != seat.won):
            return False
        if seat.returned:
            actions[hand.steps].action = Did.RETURN
            _record(hand, seat, actions[hand.steps], -seat.returned)
        if live:
            seat.last_street = hand.last_street
            if hand.live > 1 and (seat.put_in < matched or hand.street < 3):  # a side pot, or equity
                return False
        seat.net = seat.won - seat.put_in
        paid += seat.won
    return bool(ended and paid and paid + hand.rake == hand.pot == printed_pot)


@inline
def _arrange(hand: Record, seats: Array, actions: Array) -> bool:
    """The order of action after the flop. The big blind must sit next to the small one."""
    antes = hand.players if hand.ante else 0
    small, big = actions[antes].player, actions[antes + 1].player
    for seat in seats:
        seat.order = (seat.row - (big if hand.players == 2 else small)) % hand.players
    return bool(big == (small + 1) % hand.players)
