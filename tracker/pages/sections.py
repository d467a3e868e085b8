"""The parts that pages are made of. Each takes a selection, and gives what its template needs."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from reports import grids, wording
from reports.figures import play, results, risk
from tracker import definitions, profiles
from tracker.analysis import bankroll, bankroll_words, opponents, stats, uncertainty
from tracker.odds import ranges
from tracker.queries.filters import Filter
from tracker.queries.selection import Selection

Section = dict[str, Any]
TREND_STATS = ("vpip", "pfr", "three_bet_plus")


def describe(selection: Selection) -> str:
    """The filters, in words."""
    return selection.narrowed(player=()).filter.in_words()


def with_margins(frame: pl.DataFrame) -> list[dict[str, Any]]:
    return [
        row | {"margin": uncertainty.margin_per_100(row["std_dev"], row["hands"])} for row in frame.to_dicts()
    ]


def headlines(selection: Selection, label: str = "") -> list[Section]:
    """The headline figures of each kind of money, each with the selection that is just its hands."""
    rows = with_margins(selection.run("totals"))
    for row in rows:
        own = selection.narrowed(scope=",".join(row["scopes"])) if len(rows) > 1 else selection.narrowed()
        name = wording.money_kind(row["kind"], row["currency"])
        row |= {
            "title": label
            if label and len(rows) == 1
            else f"{name}, {wording.count(len(row['scopes']), 'scope')}",
            "adjusted_margin": uncertainty.margin_per_100(row["adjusted_std_dev"], row["hands"]),
            "selection": own,
            "query": own.filter.pairs(),
        }
    return rows


def winnings(selection: Selection, played: Section, trend_stats: Sequence[str] = TREND_STATS) -> Section:
    hands = selection.run("results", stats=list(trend_stats))
    labels = {name: selection.snapshot.stats[name].label for name in trend_stats}
    # Tournament chips lose their worth as the blinds rise, so big blinds come first there.
    units = [played["currency"], "bb"][:: -1 if played["kind"] == "tournament" else 1]
    return {
        "winnings": {unit: results.winnings(hands, unit) for unit in units},
        "trend": play.trend(hands, labels),
        "through_session": play.through_session(
            selection.run("through_session", stats=list(trend_stats)), labels
        ),
    }


def sessions(selection: Selection, played: Section) -> Section:
    rows, days = selection.run("sessions"), selection.run("days")
    in_bb = played["kind"] == "tournament"
    return {
        "sessions": rows.head(10).to_dicts(),
        "session_count": len(rows),
        "hours": rows["hours"].sum(),
        "session_bars": results.sessions(rows, "bb" if in_bb else played["currency"])
        if len(rows) > 1
        else None,
        "calendar": grids.calendar(days, None if in_bb else played["currency"]) if len(days) > 1 else None,
    }


def positions(selection: Selection) -> Section:
    rows = with_margins(selection.run("by_position"))
    return {"positions": rows, "position_bars": results.by_position(rows)}


def starting_hands(selection: Selection) -> Section:
    frame = selection.run("starting_hands")
    return {"grids": grids.starting_hands(frame, ranges.GRID) if len(frame) else None}


def luck(selection: Selection) -> Section:
    all_ins = selection.run("all_ins")
    return {
        "luck": results.luck(all_ins) if len(all_ins) > 1 else None,
        "mean_equity": all_ins["equity"].mean(),
    }


def stat_cards(selection: Selection, pools: stats.Pools | None, most: int = 2) -> list[Section]:
    """Every stat, with its count and interval, for the most played names and games."""
    limits, cards = selection.settings.profiles, []
    for row in stats.player_stats(selection).head(most).to_dicts():
        compared = None if selection.filter.picks_spots else pools
        lines = [
            {
                "name": name,
                "label": stat.label,
                "meaning": stat.meaning,
                "value": row[name],
                "chances": row[f"{name}_chances"],
            }
            | stats.detail(row, name, compared)
            | {"verdict": profiles.verdict(name, row[name], limits), "main": name in definitions.MAIN_STATS}
            for name, stat in selection.snapshot.stats.items()
        ]
        joined = "+" in row["site"]  # an alias, over several sites
        own = selection.narrowed(
            kind=row["kind"],
            game=row["game"],
            site=selection.filter.site if joined else row["site"],
        )
        query = own.filter.but(player=(row["player"],)).pairs()
        cards.append(
            row | {"lines": lines, "af_verdict": profiles.verdict("af", row["af"], limits), "query": query}
        )
    return cards


def met(selection: Selection, pools: stats.Pools, shown: int = 8) -> Section:
    everyone = opponents.ranked(selection, pools)
    weakest = opponents.top(everyone.filter(pl.col("weakness") > 0, pl.col("hands") >= 20), "weakest", shown)
    rows = opponents.with_stats(
        selection, pl.concat([weakest, opponents.top(everyone, "hands", shown)])
    ).to_dicts()
    for row in rows:
        row["verdicts"] = {
            stat: profiles.verdict(stat, row[stat], selection.settings.profiles)
            for stat in ("vpip", "af", "wtsd")
        }
    return {"count": len(everyone), "weakest": rows[: len(weakest)], "most_played": rows[len(weakest) :]}


def outlook(selection: Selection, amount: str | None, **options: Any) -> Section:
    found = bankroll.outlook(selection, amount, **options)
    figures, futures = found.figures, found.futures
    what = "Hands" if figures["unit"] == "bb" else "Tournaments"
    drawn = found.curve and bankroll_words.is_measurable(figures)
    return figures | {
        "advice": found.advice,
        "curve": risk.curve(found.curve, figures["bankroll"], figures["unit"]) if drawn else None,
        "fan": futures
        and risk.fan(
            futures.steps, futures.percentiles, futures.examples, figures["bankroll"], figures["unit"], what
        ),
    }


def showdowns(selection: Selection, most: int = 25) -> list[Section]:
    seen = "wtsd AND cards IS NOT NULL"
    return (
        selection.refiltered(selection.narrowed().filter.also_where(seen))
        .run("hands", sort="latest", limit=most, offset=0)
        .to_dicts()
    )


def notes(selection: Selection, names: Sequence[str]) -> list[Section]:
    query = "SELECT * FROM notes WHERE player IN (SELECT unnest($names::VARCHAR[]))"
    return selection.refiltered(Filter(everyone=True)).query(query, names=list(names)).to_dicts()
