"""What chips are worth in one hand: prizes by ICM where all is known, else just chips; and the bounties."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tracker.coach.betting import SEATS
from tracker.coach.playouts import BOUNTIES
from tracker.odds import icm
from tracker.odds.tables import Array

_PAID_AT_ONCE = 0.5  # of a bounty: today's are progressive, and the rest goes on the winner's own head
_USUAL_BOUNTY = 0.5  # of the buy-in, where the room does not print them


class Stakes(NamedTuple):
    # Or chips, where that is all there is to win; prizes; or guess, for chips in their place.
    counts: str = "cash"
    format: str = ""
    payouts: Sequence[float] = ()  # only if they are shared by ICM
    money_per_bb: float | None = None
    currency: str | None = None
    bounties: Array = np.zeros(SEATS)  # [seat], in big blinds
    bounty_note: str = ""

    def worth(self, before: Array, ends: Array, seat: int) -> Array:
        """To that seat, in big blinds, for endings of any shape."""
        own = ends[..., seat]
        if self.payouts:
            flat = ends.reshape(-1, SEATS + 1)
            stacks = before[before > 0].astype(float)
            cases, which = np.unique(flat[:, : len(stacks)].round(3), axis=0, return_inverse=True)
            prizes = icm.after_hand(stacks, cases, self.payouts)[which, seat]
            own = prizes.reshape(own.shape) / self.money_per_bb
        return np.asarray(own + ends[..., BOUNTIES])


def of_hand(
    played: Mapping[str, Any] | None, stacks: Array, big_blind: float, printed: Sequence[float | None]
) -> Stakes:
    """`played` is the tournament's row, with its `paid` places. `printed` are the seats' bounties."""
    if not played:
        return Stakes("guess", "unknown")
    paid = played["paid"] or []
    players = len(printed)
    chips = float(stacks.sum())
    is_whole = abs(float(played["all_chips"] or 0) / big_blind - chips) < 0.01
    is_all = played["format"] == "lottery" or len(paid) == 1 or (is_whole and players == 2)
    found = Stakes("chips" if is_all else "guess", played["format"], currency=played["currency"])
    if is_whole and (at_stake := icm.at_stake(paid, players)) > 0:
        found = found._replace(counts="prizes", payouts=() if is_all else paid, money_per_bb=at_stake / chips)
    if played["format"] != "knockout":
        return found
    buy_in, start = float(played["buy_in"] or 0), float(played["starting_stack"] or 0)
    if not (buy_in and start):
        return found._replace(bounty_note="Bounties are not counted, since the buy-in is unknown.")
    money = np.zeros(SEATS)
    money[:players] = [_PAID_AT_ONCE * (each or _USUAL_BOUNTY * buy_in) for each in printed]
    note = "Bounties are counted."
    if not any(printed):
        note = "Bounties are not printed, so each counts as a starting one."
    money_per_bb = found.money_per_bb or buy_in * big_blind / start
    return found._replace(bounties=money / money_per_bb, bounty_note=note)
