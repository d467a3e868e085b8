"""How to play against one opponent, from the ways in which they differ from their pool."""

import math
from typing import Any

from tracker.analysis import stats
from tracker.queries.selection import Selection

# By stat: what to do if they are above the pool, and if below.
_ADVICE = {
    "vpip": (
        "Isolate them and bet thinner for value: they play weak hands",
        "Respect them when they enter a pot",
    ),
    "open_limp": ("Raise their limps with a wide range, and larger", None),
    "three_bet": (
        "Defend wider against their 3-bets, and 4-bet more",
        "Fold all but your best hands to their 3-bets",
    ),
    "fold_to_three_bet": ("3-bet them more, with bluffs too", "3-bet them only for value, and wider"),
    "steal": ("Defend your blinds wider against them", "Give up your blinds more readily to them"),
    "fold_to_steal": (
        "Steal their blinds with many more hands",
        "Steal less against them, and with hands that play well",
    ),
    "cbet": ("Call and raise their c-bets more", "Respect their c-bets, and bet when they check"),
    "fold_to_cbet": ("C-bet nearly any flop against them", "C-bet for value, and bluff less"),
    "fold_to_bet_turn": ("Barrel the turn more", "Bluff the turn less, and bet bigger for value"),
    "fold_to_bet_river": ("Bluff the river more", "Do not bluff the river; bet thinner for value"),
    "wtsd": (
        "Bet thinner for value and bluff less: they go to showdown",
        "Keep betting: they give up before showdown",
    ),
}
_FEWEST, _SUGGESTIVE, _CLEAR = 8, 1.65, 2.85  # the last allows for having looked at every stat
_SMALL_GAP = 3  # points


def adjustments(selection: Selection, pools: stats.Pools, most: int = 3) -> list[dict[str, Any]]:
    """For the player's most played game, the best evidence first."""
    found, theirs = [], selection.widened().narrowed(player=selection.filter.player)
    for row in stats.player_stats(theirs).head(1).to_dicts():
        # An alias's row may be of several rooms.
        counted = theirs.filter.but(
            **{key: row[key] for key in ("site", "kind", "game", "currency") if "+" not in row[key]}
        )
        for name, advice in _ADVICE.items():
            about, chances = stats.detail(row, name, pools), row[f"{name}_chances"]
            if chances < _FEWEST or not about["pool"] or about["pool"] == 100:
                continue
            gap, pool = row[name] - about["pool"], about["pool"]
            errors = (abs(gap) - 50 / chances) / math.sqrt(pool * (100 - pool) / chances)
            if (
                (words := advice[gap < 0])
                and errors > _SUGGESTIVE
                and abs(about["estimate"] - pool) > _SMALL_GAP
            ):
                evidence = (
                    f"{selection.snapshot.stats[name].label}: {about['taken']:,} of {chances:,}, or {row[name]:.0f}% "
                    f"(95% interval {about['low']:.0f} to {about['high']:.0f}), where the pool has {pool:.0f}%."
                )
                told = {"stat": name, "advice": words, "evidence": evidence, "is_clear": errors > _CLEAR}
                found.append((errors, told | {"query": counted.but(chance=(name,)).pairs()}))
    return [row for _, row in sorted(found, key=lambda pair: -pair[0])[:most]]
