"""How the user's pool, and each player in it, differs from the policy. Only earlier hours count."""

import numpy as np
import polars as pl

from tracker.coach import betting as b
from tracker.coach import deals, features
from tracker.coach.card_tables import card_tables
from tracker.coach.deals import Loaded
from tracker.coach.policy import Policy, Shifts
from tracker.odds.tables import Array

# How many times the policy's own rate counts as having come up, against the pool's; and the pool's, against a player's.
_POOL_PRIOR = 20
_PLAYER_PRIOR = np.array([6, 6, 10, 10])[:, None]
_PLAYER_GAINS = np.array([1.8, 1.8, 1.3, 1.4])[:, None]
_MOST_SHIFT = 2.5
_SMALL_POT = 40  # big blinds, under which the cap on the rake is seldom met
GROUPS = np.eye(3, dtype=np.float32)[
    np.minimum(np.arange(b.CHOICES), b.SMALLEST)
]  # [choice, fold or call or raise]


class Evidence:
    def __init__(self, net: Policy, loaded: Loaded) -> None:
        self._net, self._loaded, self._hours = net, loaded, loaded.hands["hour"].to_numpy()
        facts, self._usual, self.strong = deals.survey(net, card_tables(), loaded.deals, deals.NO_SHIFTS)
        self._situations, self._kinds, self.choices = facts.T
        players, at = loaded.players, (loaded.players["hand"].to_numpy(), loaded.players["place"].to_numpy())
        self._people, is_hero = np.zeros((2, len(self._hours), b.SEATS), np.int64)
        self._people[at] = players["player"].rank("dense")
        is_hero[at] = players["is_hero"]
        self.hand_of = np.repeat(np.arange(len(self._hours)), np.diff(loaded.deals.first))
        self._actors, self.by_hero = (
            each[self.hand_of, loaded.deals.seats] for each in (self._people, is_hero > 0)
        )
        flops = loaded.hands.filter(pl.col("board") != "")
        self._flops = [flops[name].to_numpy() for name in ("hour", "big_blind", "rake", "pot")]
        self._start()

    def _start(self) -> None:
        # What was done, and what the policy expected.
        self._pool = np.zeros((2, features.SITUATIONS, b.CHOICES))
        self._own = np.zeros((2, self._people.max(initial=0) + 1, features.KINDS, 3))
        self._overall = np.zeros((2, features.KINDS, 3))
        self._counted = int(np.searchsorted(self._hours, 1))  # an undated hand is before no other
        self._rakes: dict[float, Array] = {}
        self._hour, self._pool_shifts = 0, deals.NO_SHIFTS.pool

    def move_to(self, hour: int) -> None:
        """Going forward costs only the hours between."""
        if hour == self._hour:
            return
        if hour < self._hour:
            self._start()
        first = self._loaded.deals.first
        upto = max(self._counted, int(np.searchsorted(self._hours, hour)))
        rows = np.arange(first[self._counted], first[upto])
        rows, self._counted, self._hour, self._rakes = rows[self._loaded.deals.decides[rows]], upto, hour, {}
        others = ~self.by_hero[rows]
        for at, counts in enumerate((np.eye(b.CHOICES)[self.choices[rows]], self._usual[rows].astype(float))):
            # Rounded, so that the sums are the same whichever hours were stopped at on the way.
            counts = np.round(counts * 4096) / 4096
            np.add.at(self._pool[at], self._situations[rows[others]], counts[others])
            np.add.at(self._overall[at], self._kinds[rows[others]], counts[others] @ GROUPS)
            np.add.at(self._own[at], (self._actors[rows], self._kinds[rows]), counts @ GROUPS)
        done, expected = self._pool @ GROUPS + _POOL_PRIOR
        ratios = (done / expected) @ GROUPS.T
        sizes = (self._pool[0] + _POOL_PRIOR / 4 * ratios) / (self._pool[1] + _POOL_PRIOR / 4) / ratios
        shifts = self._net.gains[:, None] * np.log(ratios) + np.log(sizes) * GROUPS[:, 2]
        self._pool_shifts = shifts.clip(-_MOST_SHIFT, _MOST_SHIFT).astype(np.float32)

    def shifts(self, hand: int) -> Shifts:
        done, expected = self._own[:, self._people[hand]]
        pool = (self._overall[0] + _POOL_PRIOR) / (self._overall[1] + _POOL_PRIOR)
        own = _PLAYER_GAINS * np.log((done + _PLAYER_PRIOR) / (expected * pool + _PLAYER_PRIOR))
        return Shifts(self._pool_shifts, own.clip(-_MOST_SHIFT, _MOST_SHIFT).astype(np.float32))

    def seen(self, hand: int) -> tuple[int, Array]:
        """The decisions that the shifts rest on: the pool's, and [seat] each player's."""
        return int(self._overall[0].sum()), self._own[0, self._people[hand]].sum(axis=(1, 2)).astype(int)

    def hands_seen(self, hand: int, seat: int) -> tuple[int, int]:
        """The earlier hands of the pool, and of the player in this seat."""
        earlier = self._people[int(np.searchsorted(self._hours, 1)) : self._counted]
        return len(earlier), int((earlier == self._people[hand, seat]).any(axis=1).sum())

    def rake(self, big_blind: float) -> Array:
        """The room's rate and cap at these stakes. Until there are earlier flops, this hour's tell."""
        if big_blind not in self._rakes:
            hours, blinds, rake, pot = self._flops
            earlier, so_far = ((blinds == big_blind) & (hours < self._hour + more) for more in (0, 1))
            rake, pot = (each[earlier if earlier.sum() >= 10 else so_far] for each in (rake, pot))
            small = (pot < _SMALL_POT) | (pot.min(initial=np.inf) >= _SMALL_POT)
            rate = round(rake[small].sum() / max(pot[small].sum(), 1e-9), 3)
            is_capped = rake.max(initial=0) < 0.8 * pot.max(initial=0) * rate
            self._rakes[big_blind] = np.array([rate, rake.max() if is_capped else 1e9])
        return self._rakes[big_blind]
