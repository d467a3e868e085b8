"""Tournament results, and what they would be without the luck of all-ins and multipliers."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from parsers.game.keys import digest
from reports import wording
from tracker import definitions, notices
from tracker.answers import prize_luck
from tracker.risk import prizes, simulation, uncertainty
from tracker.risk.outlooks import ONE_TABLE, fields
from tracker.risk.prizes import Tournament
from tracker.risk.uncertainty import Interval
from tracker.selection import caveats, one_hand, scopes
from tracker.selection.population import Population
from tracker.store import cache

GROUPS = ("site", "format", "buy_in", "speed", "entrants")
CHIP_GROUPS = ("position", "stack", "players")
LEAVES_OUT = "the filter leaves out games that have only a summary"
_CHUNK = 500
_VERDICTS = {
    "winning": "You are beating these games.",
    "losing": "You are losing in these games.",
    "unknown": "Too early to tell.",
}
_UNKNOWN = {
    "hands": "no hands are imported",
    "missing": "hands are missing",
    "result": "the cost or result is unknown",
    "fee": "the fee is not printed (give it in the settings)",
    "tables": "the stacks at other tables are unknown",
    "prizes": "the prizes are unknown (give them in the settings)",
    "game": "ICM luck is not worked out for hi/lo or for rebuys",
}


def _why_unknown(played: Tournament, paid: list[float] | None) -> str | None:
    is_lottery = played["format"] == "lottery"
    tests = {
        "hands": not played["hands"],
        "missing": played["missing"],
        "result": played["profit"] is None,
        "fee": is_lottery and not paid,
        "tables": not played["one_table"] and len(paid or ()) != 1,
        "prizes": not paid or not played["all_chips"],
        "game": played["re_entries"]
        or played["rebuy_cost"]
        or (played["game"] == "omaha_hilo" and len(paid or ()) > 1),
    }
    return next((_UNKNOWN[name] for name, holds in tests.items() if holds), None)


def _luck(population: Population, paid: dict[tuple[str, str], list[float]]) -> dict[tuple[str, str], float]:
    """Of the hero's all-ins in each of these tournaments."""
    everything, folder = population.all_play(), population.snapshot.folder
    query = (
        "SELECT hand_key, site, tournament_id FROM selected WHERE all_in = 'adjusted' AND kind = 'tournament'"
    )
    all_ins = {}  # by the name under which each is cached
    for key, site, number in everything.query(query).rows():
        if places := paid.get((site, number)):
            name = digest(repr(("luck", definitions.derivation(), key, places)).encode())
            all_ins[name] = key, (site, number)
    known = cache.read(folder, list(all_ins))
    new = [name for name in all_ins if name not in known]
    with notices.progress_bar("Valuing all-ins") as progress:
        for at in range(0, len(new), _CHUNK):
            names = new[at : at + _CHUNK]
            keys, games = zip(*(all_ins[name] for name in names), strict=True)
            values = map(
                prize_luck.luck, one_hand.as_played(everything, keys), (paid[game] for game in games)
            )
            cache.write(folder, found := dict(zip(names, values, strict=True)))
            known |= found
            progress(at + _CHUNK, len(new))
    total = dict.fromkeys(paid, 0.0)
    for name, (_, tournament) in all_ins.items():
        total[tournament] += known[name]
    return total


def played(population: Population) -> pl.DataFrame:
    """A row per tournament, the latest first. Bounties count as they were won."""
    frame = population.run("tournaments")
    rows = (population.unconverted().run("tournaments") if population.rates else frame).to_dicts()
    paid = [prizes.of(row, population.settings) for row in rows]
    reasons = list(map(_why_unknown, rows, paid))
    by_icm = {
        (row["site"], row["tournament_id"]): places
        for row, places, reason in zip(rows, paid, reasons, strict=True)
        if places and len(places) > 1 and not reason
    }
    luck = _luck(population, by_icm) if by_icm else {}
    worth: list[float | None] = []
    for row, cost, places, reason in zip(rows, frame["cost"], paid, reasons, strict=True):
        if reason or not places:
            worth.append(None)
            continue
        if len(places) == 1:
            share = float((row["starting_stack"] + row["chip_ev"]) / row["all_chips"])
            value = share * places[0] + float(row["bounties"] or 0)
        else:
            value = float(row["winnings"]) - luck[row["site"], row["tournament_id"]]
        worth.append(value * float(cost / row["cost"] if row["cost"] else 1))
    return frame.with_columns(
        ev_winnings=pl.Series(worth, dtype=pl.Float64), ev_unknown=pl.Series(reasons, dtype=pl.String)
    )


def nameless(population: Population, played: pl.DataFrame) -> list[str]:
    """Where a room has several heroes, a summary that names no player is nobody's."""
    if not population.people or played.is_empty():
        return []
    anyones = population.in_any("player").within(site=played["site"].unique().to_list()).unconverted()
    count = anyones.look_up("SELECT count(*) FROM selected_tournaments WHERE counts_for ISNULL")
    note = f"Left out, since their summaries name no player: {count:,}. Their hands would tell."
    return [note] if count else []


def _roi_range(rows: pl.DataFrame) -> tuple[float | None, float | None, float | None]:
    """The interval's ends, and the further one's distance."""
    rows = rows.drop_nulls("profit")
    winnings, costs = (rows[name].cast(pl.Float64).to_numpy() for name in ("winnings", "cost"))
    if len(rows) < uncertainty.FEWEST_TOURNAMENTS or not costs.any():
        return None, None, None
    big = simulation.prizes_on_offer(winnings, costs, fields(rows)).big / costs.mean()
    roi, low, high = uncertainty.roi_interval(100 * (winnings.sum() / costs.sum() - 1), len(rows), big)
    return low, high, max(high - roi, roi - low)


def totals(population: Population, rows: pl.DataFrame, by: Sequence[str] = ()) -> pl.DataFrame:
    """A row per currency and group. Grouped, `buy_in` includes the fee."""
    price = pl.col("buy_in") + pl.col("fee")
    if population.rates and "buy_in" in by:  # one printed price stays one group, whatever each day's rate
        printed = population.unconverted().run("tournaments")
        printed = printed.select("site", "tournament_id", printed=pl.struct("currency", price))
        rows = rows.join(printed, ["site", "tournament_id"])
        price = price.cast(pl.Float64).mean().over("printed").cast(pl.Decimal(18, 4))
    keys = [(price if name == "buy_in" else pl.col(name)).alias(name) for name in by]
    rows = rows.with_columns(group=pl.struct(keys or [pl.lit(0)]))
    found = population.run("tournament_totals", played=rows)
    parts = rows.join(
        found.select("currency", "group").with_row_index(), ["currency", "group"], nulls_equal=True
    )
    ranges = [_roi_range(part) for part in parts.sort("index").partition_by("index")]
    schema = dict.fromkeys(("roi_low", "roi_high", "roi_margin"), pl.Float64)
    found = found.with_columns(pl.DataFrame(ranges, schema, orient="row"))
    return found.unnest("group") if by else found.drop("group")


def chips_by(population: Population, name: str) -> pl.DataFrame:
    whole = population.whole_play(of_tournaments=True)[0]
    games = by_person(whole, whole.run("tournaments")).filter(pl.col("hands") > 0)
    # A game that is selected counts whole, even if it runs past the dates.
    frame = population.in_any("since", "until", "session").run("chips_by", by=name, played=games)
    margins = list(map(uncertainty.margin_per_100, frame["std_dev"], frame["hands"]))
    return frame.with_columns(margin=pl.Series(margins, dtype=pl.Float64))


def by_person(population: Population, rows: pl.DataFrame) -> pl.DataFrame:
    """With `player` as the person: an alias where there is one, and nobody where the filters have joined people."""
    aliases = {(site, name): alias for site, name, alias in population.source.rows("FROM aliases")}
    people = [
        None if population.is_crowd else aliases.get(key, key[1])
        for key in rows.select("site", "counts_for").rows()
    ]
    return rows.with_columns(player=pl.Series(people, dtype=pl.String))


def behind(answer: dict[str, Any], rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.col("player").eq_missing(answer["player"]), scope=answer["scope"])


def answers(population: Population, rows: pl.DataFrame) -> pl.DataFrame:
    """Is each person beating each room's format? The one played most lately first. `rows` are `by_person`."""
    found = totals(population, rows, ("site", "format", "scope", "player"))
    games = [each[:2] for each in scopes.of_results(population)] if len(found) > 1 else []
    order = list(dict.fromkeys([*games, *rows.select("scope", "player").rows()]))
    picked_by = population.whole_play(of_tournaments=True)[1]
    left_out = caveats.summaries_left_out(population)

    def unfair(scope: str) -> str:
        if picked_by:
            return f"the filter ({picked_by}) picks games by how they went"
        return LEAVES_OUT if scope in left_out else ""

    words = []
    for total in found.to_dicts():
        scope = total["scope"]
        player = total["player"]
        own = behind(total, rows)
        place = order.index((scope, player))
        is_play = total["currency"] == "play"
        words.append(
            (wording.scope(scope, player), _answer(total, own, unfair(scope)), _caveat(own), is_play, place)
        )
    schema: dict[str, Any] = {"label": str, "answer": str, "caveat": str, "is_play": bool, "place": int}
    found = found.hstack(pl.DataFrame(words, schema, orient="row")).sort("is_play", "place")
    return found.drop("is_play", "place").with_columns(is_shared=pl.col("scope").is_duplicated())


def _answer(total: dict[str, Any], rows: pl.DataFrame, unfair: str) -> str:
    # Those with an EV may not be like the rest, so it leads only where it covers most of them.
    by_ev = total["ev_roi"] is not None and total["ev_tournaments"] >= 0.8 * total["tournaments"]
    # In a larger field, chips won are as lopsided as prizes.
    by_ev = by_ev and not (rows.drop_nulls("ev_winnings")["entrants"] > ONE_TABLE).any()
    name, key, count = ("EV ROI", "ev_roi", "ev_tournaments") if by_ev else ("ROI", "roi", "tournaments")
    roi, margin, games = total[key], total[f"{key}_margin"], total[count]
    if roi is None:
        return "No paid game here has a known result."
    if unfair:
        return f"No verdict: {name} is {roi:+.1f}% over {games:,}, but {unfair}."
    if games < uncertainty.FEWEST_TOURNAMENTS or not margin:
        return f"Too few games to tell: {name} is {roi:+.1f}% over {games:,}."
    likely = Interval.around(roi, margin) if by_ev else Interval(roi, total["roi_low"], total["roi_high"])
    return (
        f"{_VERDICTS[uncertainty.tournament_verdict(likely, games)]} {name} is {roi:+.1f}% over {games:,} games, "
        f"likely (95%) between {max(-100, likely.low):+.0f}% and {likely.high:+.0f}%."
    )


def _caveat(rows: pl.DataFrame) -> str:
    reasons = (
        rows["ev_unknown"].drop_nulls().value_counts().sort("count", "ev_unknown", descending=True).rows()
    )
    listed = "; ".join(f"for {count:,}, {reason}" for reason, count in reasons)
    sentences = [f"EV winnings are unknown: {listed}."] if listed else []
    if rows["format"][0] == "knockout" and rows["ev_winnings"].count():
        sentences.append("Bounties count as they were won.")
    return " ".join(sentences)
