"""A population's decisions with their values. A filter chooses which are given, never what they rest on."""

from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import polars as pl

from parsers.game.hand import STREETS
from parsers.game.keys import digest
from tracker import definitions, notices
from tracker.coach import kept
from tracker.coach.sentences import OUTSIDE, WITHHELD
from tracker.errors import LongJob, UsageError
from tracker.notices import Progress
from tracker.risk import prizes
from tracker.selection.population import Population
from tracker.store import cache as results

if TYPE_CHECKING:
    import duckdb

    from tracker.coach.policy import Policy
    from tracker.coach.reviewing import Games
    from tracker.coach.valuing import HandInPlay

BLOCK = 20_000  # hands. Evidence is of a hand's own block and the one before, so its cost stays bounded
# What users are given. The rest serves the leaks and the replayer.
COLUMNS = [
    "hand_id", "step", "street", "action", "verdict", "cost_bb", "ev_bb", "best", "best_ev_bb", "realised_bb",
    "sentence", "options", "equity", "equity_needed", "equity_low", "equity_high", "exact", "model", "counts",
    "choice", "instead", "cost_money", "currency", "equilibrium_verdict", "pool_verdict", "pool_cost_bb",
    "gain_bb", "gain_low", "gain_high", "further_winnings_bb", "outs", "facing", "faced_size", "position",
    "cards", "board", "made", "net_bb", "player", "opponent", "pool_decisions", "opponent_decisions",
    "played_at", "site", "scope", "hand_key",
]  # fmt: skip


@cache
def version() -> int:
    """Of the code and the policy, so that no kept value outlives them."""
    found = (
        file
        for name in ("tracker.coach", "tracker.odds")
        for file in files(name).iterdir()
        if file.is_file() and file.name not in ("habits.py", "for_solver.py")
    )
    return digest(
        b"".join([definitions.derivation().encode(), *(f.read_bytes() for f in sorted(found, key=str))])
    )


def _tournaments(population: Population) -> dict[Any, dict[str, Any]]:
    """What the values need of each, by site and number."""
    needed = ("format", "currency", "all_chips", "starting_stack", "buy_in")
    return {
        (row["site"], row["tournament_id"]): {name: row[name] for name in needed}
        | {"paid": prizes.of(row, population.settings)}
        for row in population.all_play().remembered("tournaments").to_dicts()
    }


class Decisions:
    """Those of a population, each with the `basis` that its value must have."""

    def __init__(self, population: Population, net: "Policy | None" = None) -> None:
        """With another `net` than the one that ships, nothing is read from what is kept, nor added to it."""
        self._population, self._net = population, net
        rows = population.unconverted().run("to_review")
        scopes = sorted(scope for scope in rows["scope"].unique() if "/holdem/nl/" in scope)
        self._hours = population.all_play().remembered("review_hours", scopes=scopes, block=BLOCK)
        self._played = _tournaments(population) if any("/tournament/" in scope for scope in scopes) else {}
        digests = [(*key, digest(repr(about).encode())) for key, about in self._played.items()]
        stakes = pl.DataFrame(digests, {"site": str, "tournament_id": str, "stakes": pl.Int64}, orient="row")
        self.rows = (
            rows.join(self._hours, ["scope", "hour"], "left")
            .join(stakes, ["site", "tournament_id"], "left")
            .with_columns(basis=pl.col("basis") ^ pl.col("stakes").fill_null(0) ^ version())
        )

    def games(self, scope: str, first_hour: int, last_hour: int) -> "Games":
        from tracker.coach.reviewing import Games

        return Games(self._population, scope, (first_hour, last_hour), self._played, self._net)

    def _remembered(self, scope: str, first_hour: int) -> "Games":
        """The last one asked for, since a review needs it twice, and a drill or a solved hand at each click."""
        known = self._population.snapshot.results
        if known.get("games", [None])[0] != (key := (scope, first_hour, id(self._net))):
            last_hour = self._hours.filter(scope=scope, first_hour=first_hour)["hour"].sort()[-1]
            known["games"] = key, self.games(scope, first_hour, last_hour)
        found: Games = known["games"][1]
        return found

    def in_play(self, hand_key: int) -> tuple["Games", "HandInPlay"]:
        """One of these hands, to ask the model about."""
        rows = self.rows.filter(hand_key=hand_key).drop_nulls("first_hour").to_dicts()
        games = self._remembered(rows[0]["scope"], rows[0]["first_hour"]) if rows else None
        if not games or not (hand := games.hand(hand_key)):
            raise UsageError("That needs a hand of no-limit hold'em with every stack printed.")
        return games, hand

    def _work_out(self, missing: pl.DataFrame, progress: Progress) -> list[pl.DataFrame]:
        found: list[pl.DataFrame] = []
        for (scope, first_hour), wanted in missing.sort("hour").group_by(
            "scope", "first_hour", maintain_order=True
        ):
            for rows in self._remembered(str(scope), int(first_hour)).reviewed(wanted):
                found.append(kept.frame_of(rows))
                if not self._net:
                    kept.write(self._population.snapshot.folder, found[-1])
                progress(sum(map(len, found)), len(missing))
        return found

    def valued(self, most: int | None = None, *, only_kept: bool = False) -> pl.DataFrame:
        """Raises `LongJob` rather than work out more than `most` decisions."""
        inside = self.rows.filter(pl.col("why_outside").is_null())
        known = kept.frame_of([]) if self._net else kept.read(self._population.snapshot.folder, inside)
        missing = inside.join(known, kept.KEY, "anti")
        if most is not None and len(missing) > most and not only_kept:
            raise LongJob(f"Valuing {len(missing):,} decisions", partial(self._work_out, missing))
        if len(missing) and not only_kept:
            with notices.progress_bar("Valuing decisions") as progress:
                known = pl.concat([known, *self._work_out(missing, progress)])
        frame = self.rows.join(known.drop("basis", "hour"), kept.KEY, "left").with_columns(
            verdict=pl.when(pl.col("why_outside").is_null()).then("verdict").otherwise(pl.lit(OUTSIDE)),
            sentence=pl.coalesce("why_outside", "sentence"),
            exact=pl.col("exact").fill_null(False),
        )
        return in_order(self._withheld(frame.drop_nulls("verdict")))

    def _withheld(self, frame: pl.DataFrame) -> pl.DataFrame:
        """A kind of verdict that the player's own results in those games clearly contradict is not given."""
        is_loose = (
            (pl.col("verdict") == "mistake") & (pl.col("best") == "fold") & (pl.col("model") == "ranges")
        )
        kind = pl.concat_str("scope", "player", "street", "action", separator="\n")
        kinds = [
            "\n".join((scope, player, STREETS[street], ("fold", "call", "raise")[move]))
            for scope in frame.filter(is_loose)["scope"].unique()
            for player, street, move in self._contradicted(scope)
        ]
        is_withheld = is_loose & kind.is_in(kinds)
        return frame.with_columns(
            is_withheld=is_withheld.fill_null(False),
            verdict=pl.when(is_withheld).then(pl.lit("close")).otherwise("verdict"),
            sentence=pl.when(is_withheld).then(pl.col("sentence") + f" {WITHHELD}").otherwise("sentence"),
        )

    def _contradicted(self, scope: str) -> Any:
        last = self._hours.filter(scope=scope).sort("hour").row(-1, named=True)
        folder = self._population.snapshot.folder
        key = digest(repr(("contradicted", last, version(), bool(self._net))).encode())
        if key not in (known := results.read(folder, [key])):
            known[key] = self._remembered(scope, last["first_hour"]).contradicted()
            results.write(folder, known)
        return known[key]


def of(population: Population, most: int | None = None) -> pl.DataFrame:
    """Every decision, the costliest first. A page that cannot wait sets a limit on new work through its source."""
    limits = [each for each in (most, population.source.most_decisions) if each is not None]
    return Decisions(population).valued(min(limits, default=None))


def in_order(frame: pl.DataFrame) -> pl.DataFrame:
    order = [pl.col("cost_bb").fill_null(0), "played_at", "hand_id", "step"]
    return frame.sort(order, descending=[True, True, True, False], nulls_last=True)


def worth_a_look(frame: pl.DataFrame) -> pl.DataFrame:
    """Mistakes, and close decisions that may have cost something."""
    return frame.filter(
        (pl.col("verdict") == "mistake") | ((pl.col("verdict") == "close") & (pl.col("cost_bb") > 0))
    )


def offer(population: Population, db: "duckdb.DuckDBPyConnection", *, only_kept: bool = False) -> None:
    """As the table `reviews`."""
    db.register("reviews", Decisions(population).valued(only_kept=only_kept).select(COLUMNS).to_arrow())
