"""The cards of plain hands, which must equal what `parsers.dealing` gives."""

from tracker.compiling import inline, kernel
from tracker.importing.bulk.records import NOBODY, Array, Does, Record


@kernel
def deal(hands: Array, events: Array, all_seats: Array, cards: Array) -> None:
    for hand in hands:
        if hand.plain:
            seats = all_seats[hand.first_seat : hand.first_seat + hand.seated]
            hand.plain = _gather(hand, events[hand.first_event : hand.end_event], seats, cards)


@inline
def _gather(hand: Record, events: Array, seats: Array, cards: Array) -> bool:
    """Plain if every line agrees with those before it, all holdings are whole, and no card comes twice."""
    hand.hero = NOBODY
    seen = held = board = 0
    for event in events:
        if not event.cards:
            continue
        if event.verb >= Does.FLOP:
            board, place = max(board, event.cards), hand.board
            if event.cards != (3 + event.verb - Does.FLOP if event.verb < Does.BOARD else board):
                return False
        else:
            seat = seats[event.player]
            held, place = held or event.cards, seat.hole
            if event.cards != held or not hand.fewest_cards <= held <= hand.most_cards or not seat.dealt_in:
                return False
            seat.showed |= event.verb == Does.SHOW
            if event.verb == Does.DEALT:
                if hand.hero != NOBODY:
                    return False
                hand.hero = seat.row
        for at in range(event.cards):
            card = int(cards[event.first_card + at])
            if at == len(place) or (place[at] != card and (place[at] or seen >> card & 1)):
                return False
            place[at], seen = card, seen | 1 << card
    return bool(board == (hand.last_street + 2 if hand.last_street else 0))
