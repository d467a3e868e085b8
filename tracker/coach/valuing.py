"""The EV of the action taken at a decision, beside that of the others that people take there."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tracker.coach import betting as b
from tracker.coach import deals, playouts, policy
from tracker.coach.card_tables import card_tables
from tracker.coach.deals import NO_SHIFTS, Deals
from tracker.coach.evidence import GROUPS
from tracker.coach.policy import Policy, Shifts
from tracker.coach.stakes import Stakes
from tracker.compiling import kernel
from tracker.odds.holdings import MASKS
from tracker.odds.tables import Array

_EVERY = np.arange(len(MASKS))
# An action that neither policy takes this often is never the best: replies to it are guesswork.
_PLAYED = 0.05
_USUAL_SIZE = 0.15  # of the raises
_SHORT = 25  # big blinds, under which a tournament shove is always an option
# To choose the best other option, and then to value them all. A likely mistake gets more of the second kind.
_DRAWS = {"obvious": (16, 32), "usual": (48, 96), "doubtful": (160, 192), "entering": (128, 384)}
_MOST_DRAWS = 1_024
_STEADY = 0.08  # of the pot: the sampling error that is aimed at, for the action taken after the flop


class Option(NamedTuple):
    choice: int
    chips: float
    ev: float
    error: float
    pool: float  # how often each takes it with these cards, from 0 to 1
    strong: float
    is_played: bool


class Valued(NamedTuple):
    table: Array
    seat: int
    options: list[Option]
    taken: Option
    other: Option  # the best of the rest, as chosen on draws of its own
    error: float  # of the gap between those two
    pool: Array  # how often each folds, checks or calls, and bets or raises
    strong: Array
    equity: float
    needed: float | None
    ends_betting: bool  # a call would
    opponent: int
    range: Array  # theirs

    @property
    def cost(self) -> float:
        return max(0.0, self.other.ev - self.taken.ev) * self.other.is_played


@kernel(fastmath=True)
def open_choices(table: Array, seat: int) -> Array:
    """[choice]: the chips that it adds; -1 where it is not open."""
    found = np.zeros(b.CHOICES)
    for choice in range(b.CHOICES):
        found[choice] = b.chips_for(table, seat, choice)
    return found


def opponents(table: Array, seat: int) -> list[int]:
    return [other for other in range(b.SEATS) if other != seat and table[b.LIVE + other]]


def is_shove(table: Array, choice: int) -> bool:
    """Before the flop that is an action of its own, and not one size of a raise."""
    return choice == b.ALL_IN and not table[b.STREET]


class HandInPlay:
    """One hand, with each player's range as far as it has been asked for."""

    def __init__(
        self, net: Policy, dealt: Deals, hand: int, shifts: Shifts, rake: Array, stakes: Stakes
    ) -> None:
        self.net, self.shifts, self.rake, self.stakes = net, shifts, rake, stakes
        self.pool_shifts = NO_SHIFTS._replace(pool=shifts.pool)
        self.stacks, self.holdings, self.board = dealt.stacks[hand], dealt.holdings[hand], dealt.boards[hand]
        rows = slice(*dealt.first[hand : hand + 2])
        self.seats, self.moves, self.chips = dealt.seats[rows], dealt.moves[rows], dealt.chips[rows]
        self.decides, self._where = dealt.decides[rows], (dealt, hand)
        self._ranges: dict[int, Array] = {}
        self._equities = lru_cache(4)(
            lambda held, street: playouts.equities(card_tables(), held, self.board, street)
        )

    @cached_property
    def replayed(self) -> tuple[Array, Array]:
        return deals.replay(*self._where)

    def strategy(
        self,
        table: Array,
        seat: int,
        who: int = policy.POOL,
        shifts: Shifts | None = None,
        held: Array = _EVERY,
    ) -> Array:
        return policy.strategy(
            self.net, card_tables(), who, table, seat, self.board, shifts or self.shifts, held
        )

    def strong_play(self, nth: int, held: Array = _EVERY) -> Array:
        table = self.replayed[0][nth]
        return self.strategy(table, int(self.seats[nth]), policy.STRONG, _with_antes(table), held)

    def range_of(self, seat: int, nth: int) -> Array:
        """After that seat's actions before the hand's `nth`. It knows nothing of anyone's cards."""
        weights, (tables, choices) = np.full(len(MASKS), 1 / len(MASKS)), self.replayed
        for at in np.flatnonzero((self.seats[:nth] == seat) & self.decides[:nth]).tolist():
            if at not in self._ranges:
                self._ranges[at] = policy.narrowed(weights, self.strategy(tables[at], seat), choices[at])
            weights = self._ranges[at]
        street = int(tables[nth, b.STREET])
        return np.asarray(weights * (MASKS & (1 << self.board[: street + 2 if street else 0]).sum() == 0))

    def _opponent(self, table: Array, seat: int) -> int:
        """Whose bet is faced; else who has done most."""
        live = opponents(table, seat)
        for role in (b.AGGRESSOR, b.LEADER):
            if table[role] in live:
                return int(table[role])
        return max(live, key=lambda other: (table[b.PUT_IN + other], other), default=seat)

    def _candidates(
        self, table: Array, chips: Array, taken: int, shares: Array, is_real: bool
    ) -> dict[int, bool]:
        """Each choice to value, and whether it is really played. `shares` are [policy, choice]."""
        groups = shares @ GROUPS
        found = {
            choice: choice == b.FOLD or groups[:, choice].max() >= _PLAYED for choice in (b.FOLD, b.CALL)
        }
        found[b.CALL] |= chips[b.CALL] == 0
        if chips[b.ALL_IN] >= 0:
            raises = groups[:, b.RAISE]
            for sizes, often in zip(shares[:, b.SMALLEST :], raises, strict=True):
                if often >= _PLAYED or often == raises.max():
                    found[b.SMALLEST + int(sizes.argmax())] = often >= _PLAYED
            shoves = shares[:, b.ALL_IN] >= np.maximum(_PLAYED, _USUAL_SIZE * raises)
            is_short = self.stakes.counts != "cash" and chips[b.ALL_IN] <= _SHORT and not table[b.STREET]
            if shoves.any() or is_short:
                found[b.ALL_IN] = bool(shoves.any() or found.get(b.ALL_IN) or raises.max() >= 0.5)
        return dict(sorted((found | {taken: is_real or found.get(taken, False)}).items()))

    def value(self, nth: int, seed: int, holding: int | None = None) -> Valued:
        """With another `holding`, the spot is valued as if the player had been dealt that."""
        table = self.replayed[0][nth]
        seat = int(self.seats[nth])
        taken = int(self.replayed[1][nth])
        held = np.array([self.holdings[seat] if holding is None else holding])
        street = int(table[b.STREET])
        pool = self.strategy(table, seat, shifts=self.pool_shifts, held=held)[0]
        shares = np.array([pool, self.strong_play(nth, held)[0]])
        chips, groups = open_choices(table, seat), shares @ GROUPS
        if taken >= b.SMALLEST and holding is None:
            chips[taken] = min(self.chips[nth], chips[b.ALL_IN])
        candidates = self._candidates(table, chips, taken, shares, holding is None)
        choices = np.array(list(candidates))
        opponent = self._opponent(table, seat)

        against = self._equities(int(held[0]), street)
        order = np.argsort(against, kind="stable")
        ranges = np.zeros((b.SEATS, len(MASKS)))
        live = opponents(table, seat)
        weights = {other: self.range_of(other, nth) * (MASKS & MASKS[held[0]] == 0) for other in live}
        for other in live:
            ranges[other] = weights[other][order].cumsum()
        spot = playouts.Spot(
            table, seat, int(held[0]), self.board, self.rake, self.stakes.bounties, not self.stakes.payouts
        )

        def played_out(stream: int, draws: int, choices: Array = choices) -> tuple[Array, float]:
            ends, share = playouts.play_out(
                self.net, card_tables(), self.shifts, spot, ranges, order, against,
                choices, chips[choices].clip(0), (3 * seed + stream) % 2**62, draws,
            )  # fmt: skip
            worth = self.stakes.worth(self.stacks, ends, seat)
            return worth - worth[:, :1], share

        is_obvious = taken == b.FOLD and groups[:, b.FOLD].min() > 1 - _PLAYED
        often = shares[1, taken] if is_shove(table, taken) else groups[1, min(taken, b.RAISE)]
        is_doubtful = often < 0.35 or table[b.POT] > 25 or holding is not None
        kind = "doubtful" if is_doubtful else "usual"
        if not street and taken != b.FOLD:  # all the luck is still to come, and the pot is small beside it
            kind = "entering"
        first, draws = _DRAWS["obvious" if is_obvious else kind]
        # The best of several estimates flatters itself, so draws of their own choose it.
        own = list(candidates).index(taken)
        trial = played_out(1, first)[0]
        leads = (trial - trial[:, own : own + 1])[:, list(candidates.values())]
        best_lead = (leads.mean(axis=0) + leads.std(axis=0) / first**0.5).max()
        if holding is not None or (is_doubtful and best_lead > 0.3):
            draws = _MOST_DRAWS
        gains, equity = played_out(0, draws)
        rivals = [other for other in live if street or table[b.ACTED + other]]
        if len(rivals) < 2:
            equity = float(weights[opponent] @ against / weights[opponent].sum())
        ends, ends_betting = playouts.if_called(spot)
        folding, winning, losing = self.stakes.worth(self.stacks, ends, seat)
        if ends_betting and len(live) == 1 and (chips[b.CALL] > 0 or street == 3):
            gains[:, b.CALL] = equity * winning + (1 - equity) * losing - folding
            candidates[b.CALL] = True
        elif street and own:
            wanted = (trial[:, own].std() / (_STEADY * table[b.POT])) ** 2 - first - draws
            more = played_out(2, int(np.clip(wanted, 1, _MOST_DRAWS)), choices[[0, own]])[0]
            gains = _steadied(gains, own, np.concatenate([trial[:, own], gains[:, own], more[:, 1]]).mean())

        evs = gains.mean(axis=0)
        errors = gains.std(axis=0) / draws**0.5
        options = []
        for at, (choice, is_played) in enumerate(candidates.items()):
            often, strong = shares[:, choice].tolist()
            options.append(
                Option(choice, max(0, chips[choice]), evs[at], errors[at], often, strong, bool(is_played))
            )
        rest = [at for at, option in enumerate(options) if at != own and chips[option.choice] >= 0]
        rest = [at for at in rest if options[at].is_played] or rest or [b.FOLD]
        chooser = np.where(errors > 1e-9, trial.mean(axis=0), evs)
        other = max(rest, key=lambda at: chooser[at])
        needed = (folding - losing) / max(winning - losing, 1e-9) if chips[b.CALL] > 0 else None
        return Valued(
            table, seat, [option for option in options if chips[option.choice] >= 0], options[own], options[other],
            float((gains[:, other] - gains[:, own]).std() / draws**0.5), groups[0], groups[1], equity, needed,
            bool(ends_betting and chips[b.CALL] > 0), opponent, weights[opponent],
        )  # fmt: skip


def _steadied(gains: Array, own: int, mean: float) -> Array:
    """Given a better mean for one option. The others were dealt the same luck, so they move with it."""
    luck = gains - gains.mean(axis=0)
    together = luck[:, own] @ luck / max(luck[:, own] @ luck[:, own], 1e-12)
    return np.asarray(gains + together * (mean - gains[:, own].mean()))


def _with_antes(table: Array) -> Shifts:
    """Strong play was seen without antes. With them it folds less; short stacks have learnt that already."""
    if table[b.STREET] or not table[b.DEAD]:
        return NO_SHIFTS
    pool = NO_SHIFTS.pool.copy()
    pool[:11, b.FOLD] = -1.5 * min(1.0, float(table[b.DEAD]))
    return NO_SHIFTS._replace(pool=pool)
