"""No-limit betting as the play-outs need it: a table is one flat array of big blinds, which is cheap to copy.

The ledger judges what rooms print; this only moves on from a state that the ledger has already accepted.
Seats count from the first to act after the flop.
"""

from tracker.compiling import inline
from tracker.odds.tables import Array

SEATS = 10
# A value for each seat. NOW, BEFORE and PREFLOP hold its last move on this street, the one before, and the first.
STACK, BET, PUT_IN, LIVE, ACTED, NOW, BEFORE, PREFLOP, WAGERS, BLIND = range(0, 10 * SEATS, SEATS)
(
    PLAYERS, STREET, POT, DEAD, LEVEL, RAISE_BY, RAISES, CALLERS,
    AGGRESSOR, LEADER, PREFLOP_RAISES, FACED, CHECKED_THROUGH, TABLE_SIZE,
) = range(10 * SEATS, 10 * SEATS + 14)  # fmt: skip
FOLD, CALL, RAISE, POST, ANTE = range(5)  # what a player does
CHECKED, CALLED, RAISED = 1, 2, 3
# What a policy chooses from: fold, check or call, five sizes, and all-in.
SMALLEST, ALL_IN, CHOICES = 2, 7, 8
# Shares of the pot, before the flop and after it: where each size ends, and what it stands for.
_EDGES = ((0.5, 0.7, 0.9, 1.25), (0.4, 0.62, 0.9, 1.25))
_SIZES = ((0.4, 0.6, 0.8, 1.05, 1.5), (0.3, 0.5, 0.72, 1.0, 1.5))
_COMMITTED = 0.7  # of the stack: a raise this large is as good as all-in
NOTHING = 1e-4


@inline
def act(table: Array, seat: int, move: int, chips: float) -> None:
    table[STACK + seat] -= chips
    table[POT] += chips
    if move == ANTE:
        table[DEAD] += chips
        return
    owed = table[LEVEL] - table[BET + seat]
    table[BET + seat] += chips
    table[PUT_IN + seat] += chips
    if move == FOLD:
        table[LIVE + seat] = 0
    elif move == POST:
        table[BLIND + seat] += chips
        table[LEVEL] = max(table[LEVEL], table[BET + seat])
    elif move == CALL:
        table[NOW + seat] = CALLED if chips > 0 else CHECKED
        table[CALLERS] += 1
    else:
        more = table[BET + seat] - table[LEVEL]
        table[FACED] = more / max(table[POT] - more - table[DEAD] * (table[STREET] == 0), owed, NOTHING)
        table[RAISE_BY], table[LEVEL] = max(table[RAISE_BY], more), max(table[LEVEL], table[BET + seat])
        table[NOW + seat], table[AGGRESSOR], table[CALLERS] = RAISED, seat, 0
        table[RAISES] += 1
        table[WAGERS + seat] += table[STREET] > 0
    if move != POST:
        table[ACTED + seat] = 1


@inline
def next_street(table: Array) -> None:
    for seat in range(SEATS):
        if table[STREET] == 0:
            table[PREFLOP + seat] = table[NOW + seat]
        table[BEFORE + seat] = table[NOW + seat]
        table[BET + seat] = table[ACTED + seat] = table[NOW + seat] = 0
    if table[STREET] == 0:
        table[PREFLOP_RAISES] = table[RAISES]
    table[CHECKED_THROUGH] = table[RAISES] == 0
    if table[RAISES] > 0:
        table[LEADER] = table[AGGRESSOR]
    table[STREET] += 1
    table[LEVEL] = table[RAISES] = table[CALLERS] = table[FACED] = 0
    table[RAISE_BY], table[AGGRESSOR] = 1, -1


@inline
def to_call(table: Array, seat: int) -> float:
    return float(max(0.0, min(table[LEVEL] - table[BET + seat], table[STACK + seat])))


@inline
def effective(table: Array, seat: int) -> float:
    """The most that this street's bet can come to for the seat, and be matched."""
    most = 0.0
    for other in range(int(table[PLAYERS])):
        if other != seat and table[LIVE + other]:
            most = max(most, table[STACK + other] + table[BET + other])
    return float(min(most, table[STACK + seat] + table[BET + seat]))


@inline
def live_players(table: Array) -> int:
    live = 0
    for seat in range(int(table[PLAYERS])):
        live += table[LIVE + seat] > 0
    return live


@inline
def next_to_act(table: Array, after: int) -> int:
    """-1 if this street's betting is over."""
    players = int(table[PLAYERS])
    for step in range(1, players + 1):
        seat = (after + step) % players
        if table[LIVE + seat] and table[STACK + seat] > NOTHING:
            most = effective(table, seat) - NOTHING
            if table[BET + seat] < min(table[LEVEL] - NOTHING, most):
                return seat
            if not table[ACTED + seat] and table[BET + seat] < most:
                return seat
    return -1


@inline
def _pot_after_calling(table: Array, seat: int) -> float:
    # Without antes before the flop, so that a raise to 2.5 bb is one size in every game.
    return float(max(table[POT] - table[DEAD] * (table[STREET] == 0) + to_call(table, seat), NOTHING))


@inline
def chips_for(table: Array, seat: int, choice: int) -> float:
    """What this choice adds to the pot; -1 if it is not open."""
    owed, most = to_call(table, seat), effective(table, seat)
    if choice < SMALLEST:
        return owed if choice == CALL else 0.0 if owed > 0 else -1.0
    if most <= table[LEVEL] + NOTHING:
        return -1.0
    if choice == ALL_IN:
        return float(most - table[BET + seat])
    share = _SIZES[int(table[STREET] > 0)][choice - SMALLEST]
    total = table[LEVEL] + max(share * _pot_after_calling(table, seat), table[RAISE_BY])
    return float(total - table[BET + seat]) if total < _COMMITTED * most else -1.0


@inline
def choice_of(table: Array, seat: int, move: int, chips: float) -> int:
    """The open choice that is nearest to what was really done."""
    if move == FOLD and to_call(table, seat) > 0:
        return FOLD
    if move != RAISE or chips_for(table, seat, ALL_IN) < 0:
        return CALL
    if table[BET + seat] + chips >= _COMMITTED * effective(table, seat):
        return ALL_IN
    share, choice = (chips - to_call(table, seat)) / _pot_after_calling(table, seat), SMALLEST
    for edge in _EDGES[int(table[STREET] > 0)]:
        choice += share >= edge
    while choice >= SMALLEST and chips_for(table, seat, choice) < 0:
        choice -= 1
    return choice if choice >= SMALLEST else ALL_IN


@inline
def pay_out(table: Array, values: Array, rake: Array, weight: float, ends: Array) -> None:
    """Add so much of each seat's final stack to `ends`. The highest value wins; `rake` is a rate and a cap."""
    players, highest, second = int(table[PLAYERS]), 0.0, 0.0
    for seat in range(players):
        ends[seat] += weight * table[STACK + seat]
        second = max(second, min(highest, table[PUT_IN + seat]))
        highest = max(highest, table[PUT_IN + seat])
    contested = table[POT] - (highest - second)
    is_raked = table[STREET] > 0 or live_players(table) > 1
    kept = 1 - min(rake[0], rake[1] / max(contested, NOTHING)) * is_raked
    floor, pot = 0.0, table[DEAD]
    while floor < highest or pot > 0:
        level, best, winners = highest, -1, 0
        for seat in range(players):
            if table[PUT_IN + seat] > floor:
                level = min(level, table[PUT_IN + seat])
        for seat in range(players):
            pot += (table[PUT_IN + seat] > floor) * (level - floor)
            if table[LIVE + seat] and (table[PUT_IN + seat] >= level or table[STACK + seat] > NOTHING):
                if values[seat] > best:
                    best, winners = values[seat], 0
                winners += values[seat] == best
        for seat in range(players):
            if table[LIVE + seat] and (table[PUT_IN + seat] >= level or table[STACK + seat] > NOTHING):
                ends[seat] += (
                    weight * (values[seat] == best) * pot / winners * (kept if level <= second else 1)
                )
        floor, pot = level, 0.0
