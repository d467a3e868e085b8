"""Put a price on each decision of finished hands, against the opponent's estimated range."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from parsers.game.keys import digest
from parsers.sites.table_notices import was_away
from reports import wording
from tracker import notices
from tracker.analysis import pressure, scopes, short_stacks, verdicts
from tracker.analysis.scopes import InScope
from tracker.estimates import model, prices, version
from tracker.estimates.model import Decision, Tables
from tracker.estimates.prices import Estimate, Spot
from tracker.odds import draws
from tracker.queries.options import Trait
from tracker.queries.selection import Selection
from tracker.store import cache as results

Evidence = dict[tuple[int, str], list[Decision]]  # by hand and player

_TEXT, _NUMBER = pl.String, pl.Float64
SCHEMA: dict[str, Any] = {
    "hand_id": _TEXT,
    "step": pl.Int64,
    "street": _TEXT,
    "action": _TEXT,
    "equity": _NUMBER,
    "equity_needed": _NUMBER,
    "cost_bb": _NUMBER,
    "verdict": _TEXT,
    "sentence": _TEXT,
    "exact": pl.Boolean,
    "equity_low": _NUMBER,
    "equity_high": _NUMBER,
    "model": _TEXT,
    "choice": _TEXT,
    "instead": _TEXT,
    "cost_money": _NUMBER,
    "currency": _TEXT,
    "equilibrium_verdict": _TEXT,
    "pool_verdict": _TEXT,
    "pool_cost_bb": _NUMBER,
    "gain_bb": _NUMBER,
    "gain_low": _NUMBER,
    "gain_high": _NUMBER,
    "further_winnings_bb": _NUMBER,
    "outs": pl.Int64,
    "facing": _TEXT,
    "faced_size": _NUMBER,
    "position": _TEXT,
    "cards": _TEXT,
    "board": _TEXT,
    "made": _TEXT,
    "net_bb": _NUMBER,
    "player": _TEXT,
    "opponent": _TEXT,
    "pool_decisions": pl.Int64,
    "opponent_decisions": pl.Int64,
    "played_at": pl.Datetime("us", "UTC"),
    "site": _TEXT,
    "scope": _TEXT,
    "hand_key": pl.Int64,
}
_CHUNK = 500  # decisions between saves, so that a long review that is stopped keeps its work
_PUSH_OR_FOLD = (
    "Short-stack opens and calls are judged by the push-or-fold equilibrium with at most two callers, and by how "
    "often your pool raised and called in earlier hands, taking it to do so with its best hands."
)
NO_ESTIMATE = "Ranges are estimated only in no-limit hold'em, so these hands have no review."


def evidence(selection: Selection, wanted: pl.DataFrame) -> Evidence:
    """The decisions of these players in these hands (`hand_key`, `player`)."""
    wider = selection.widened()
    wider.register("wanted", wanted)
    found: Evidence = defaultdict(list)
    for row in wider.run("evidence").to_dicts():
        found[row["hand_key"], row["player"]].append(row)
    return found


def estimates(
    selection: Selection, tables: Tables | None = None
) -> Iterator[tuple[Spot, list[Decision], Estimate]]:
    """Each decision with the opponent's actions before it. With other `tables`, nothing is cached."""
    frame = selection.run("to_price")
    if frame.is_empty():
        return
    known, folder = (
        evidence(selection, frame.select("hand_key", player="opponent").unique()),
        selection.snapshot.folder,
    )
    with notices.progress_bar("Reviewing") as progress:
        for done, part in enumerate(frame.iter_slices(_CHUNK)):
            jobs = []
            for spot in part.to_dicts():
                rows = known[spot["hand_key"], spot["opponent"]]
                actions = [row for row in rows if row["step"] and row["step"] < spot["step"]]
                supposed = {
                    row["situation"]: row for row in rows if not row["step"] and spot["facing"] == "none"
                }
                jobs.append(
                    (digest(repr((version(), spot, actions, supposed)).encode()), spot, actions, supposed)
                )
            cached, new = {} if tables else results.read(folder, [job[0] for job in jobs]), {}
            for key, spot, actions, supposed in jobs:
                if spot["facing"] == "none" and not supposed:
                    continue  # the opponent has never had a decision
                if key not in cached:
                    cached[key] = new[key] = prices.estimate(
                        tables or model.built_in(), spot, actions, supposed
                    )
                yield spot, actions, Estimate(*cached[key])
            if new and not tables:
                results.write(folder, new)
            progress(_CHUNK * (done + 1), len(frame))


def priced(selection: Selection) -> pl.DataFrame:
    """Every decision that has an estimate, the costliest first."""
    rows, estimated = [], list(estimates(selection))
    pressures = pressure.on_calls(selection, [spot for spot, _, _ in estimated])
    for (spot, actions, found), at_stake in zip(estimated, pressures, strict=True):
        last = actions[-1] if actions else {"pool": [], "own": []}
        seen = {"pool_decisions": sum(last["pool"]), "opponent_decisions": sum(last["own"])}
        plain = {"model": "ranges", "choice": spot["action"], "exact": False, "outs": _outs(spot)}
        rows.append({**spot} | plain | seen | verdicts.judge(spot, found, at_stake))
    rows += [{"exact": False} | row for row in short_stacks.priced(selection)]
    _excuse_absence(selection, rows)
    frame = pl.DataFrame([{name: row.get(name) for name in SCHEMA} for row in rows], SCHEMA)
    return in_order(frame)


def _excuse_absence(selection: Selection, rows: list[dict[str, Any]]) -> None:
    """A fold that the room made for the player was no decision. Only the text tells."""
    blamed = [r for r in rows if r["action"] == "fold" and (r.get("cost_bb") or r["verdict"] == "mistake")]
    copies = selection.snapshot.text_rows([row["hand_key"] for row in blamed]) if blamed else []
    texts = {copy.hand_key: copy.text for copy in copies}
    for row in blamed:
        if was_away(texts.get(row["hand_key"], ""), row["player"]):
            row |= {name: None for name in SCHEMA if "cost" in name or "gain" in name or "verdict" in name}
            row |= {
                "verdict": "not priced",
                "sentence": "Folded by the room, while sitting out or out of time.",
            }


def in_order(frame: pl.DataFrame) -> pl.DataFrame:
    order = [pl.col("cost_bb").fill_null(0), pl.col("verdict") == "mistake", "played_at", "hand_id", "step"]
    return frame.sort(order, descending=[True, True, True, True, False], nulls_last=True)


def _outs(spot: Spot) -> int | None:
    if spot["street"] not in ("flop", "turn"):
        return None
    return sum(map(len, draws.outs("holdem", spot["cards"], spot["board"]).values()))


def costly(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.filter((pl.col("cost_bb") > 0) | (pl.col("verdict") == "mistake"))


def listed(frame: pl.DataFrame) -> pl.DataFrame:
    """Every bet or raise faced, every push or fold, and river bets and checks that were not the best choice."""
    return frame.filter((pl.col("facing") != "none") | (pl.col("cost_bb") > 0))


def review(selection: Selection, *, everything: bool, latest: bool) -> pl.DataFrame:
    """An estimate draws only on its own scope, so all scopes can be priced together."""
    frame = priced(scopes.latest(selection).selection if latest else selection)
    return listed(frame) if everything else costly(frame)


def rests_on(scope: InScope) -> str:
    """In words."""
    if not any("/holdem/nl/" in each.scope for each in scope.scopes):
        return NO_ESTIMATE
    hands = wording.count(model.fitted_hands(), "Bovada cash hand")
    unlike = any(each.kind != "cash" or "/6max" not in each.scope for each in scope.scopes)
    filter = scope.selection.filter
    is_cut = filter.since or set(filter.names(Trait.NEEDS_HANDS)) - {"scope", "game", "betting"}
    return (
        f"Ranges start from {hands} of 2019, six-handed, with every card known. They move toward how often your pool, "
        "and then each opponent, took each action in earlier hands of this scope, and toward what its called river "
        "bets showed. The opponent's cards in the hand itself are never used."
        + " Earlier hands that the filter leaves out are not counted, so verdicts may differ without it."
        * bool(is_cut)
        + " These games are unlike those hands, so trust the figures less." * unlike
        + f" {_PUSH_OR_FOLD}" * any(each.kind == "tournament" for each in scope.scopes)
    )
