"""What a whole report holds."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from reports import wording
from tracker.analysis import adjustments, bankroll, leaks, opponents, review, scopes, stats
from tracker.errors import NoHandsError, UsageError
from tracker.pages import replays, reviews, sections, study
from tracker.pages import tournaments as events
from tracker.pages.sections import Section
from tracker.queries import caveats, conditions
from tracker.queries.selection import Selection

_MOST_SCOPES = 4
_FEW_HANDS = 20
_BIGGEST_POTS = 8
_REVIEWED = 3
_MOST_REVIEWED = 5_000  # hands; more would keep the reader waiting
_SOLVING = 4  # a tournament hand takes as long as this many others
_MOST_NAMES = 4


def gather(
    selection: Selection, amount: str | None = None, trend_stats: Sequence[str] = (), *, replay: bool = True
) -> dict[str, Any]:
    """An opponent's report has what passed between them and the hero, and no bankroll."""
    trend = [
        selection.lookups.stat_name(word) for text in trend_stats for word in conditions.words(text)
    ] or sections.TREND_STATS
    caveats.require_one_person(selection)
    every, tournaments = scopes.each_scope(selection), events.listed(selection)
    if not every and not tournaments:
        raise NoHandsError(caveats.why_empty(selection) or "No hands match.")
    by_scope: list[Section] = [
        row | {"scope": one} for one in every for row in sections.headlines(one.selection, one.label)
    ]
    if amount:
        _check_unit(
            amount, {row["currency"] for row in (*by_scope, *(tournaments["totals"] if tournaments else ()))}
        )
    pools = stats.pools(selection)
    names = list(dict.fromkeys(selection.run("players")["player"]))
    is_hero = bool(selection.query("SELECT coalesce(bool_or(is_hero), true) FROM selected").item())
    asks_bankroll = is_hero and (amount or not selection.filter.session)  # one session says nothing of ruin
    is_long = (
        sum(row["hands"] * (_SOLVING if row["kind"] == "tournament" else 1) for row in by_scope)
        > _MOST_REVIEWED
    )
    prices = pl.DataFrame([], review.SCHEMA) if is_long else review.priced(selection)
    # A scope of a few hands is only listed, unless there is nothing larger.
    detailed = [row for row in by_scope if row["hands"] >= _FEW_HANDS] or by_scope
    for played in detailed[:_MOST_SCOPES]:
        own = played["selection"]
        played |= _details(own, played, trend, pools)
        scope, in_scope = played["scope"]._replace(selection=own), pl.col("scope").is_in(played["scopes"])
        mine = prices.filter(in_scope, pl.col("player").is_in(own.run("players")["player"].to_list()))
        played["findings"] = leaks.in_scope(scope, prices=mine, pools=pools).to_dicts()
        is_wide = not (is_long or selection.filter.session or selection.filter.picks_spots)
        played["spots"] = study.common_spots(scope) if is_wide and played is detailed[0] else None
        played["review"] = reviews.summary(scope, mine, _REVIEWED) if is_hero else None
        if asks_bankroll and played["kind"] != "tournament":
            units = ("bb", played["currency"], *["buy-ins"] * (played["kind"] == "cash"))
            played["outlook"] = sections.outlook(own, _suited(amount, *units), money_of=selection.filter)
    if tournaments and asks_bankroll and any(totals["tournaments"] for totals in tournaments["totals"]):
        units = ("buy-ins", *(totals["currency"] for totals in tournaments["totals"]))
        tournaments["outlook"] = sections.outlook(
            selection.narrowed(kind="tournament"), _suited(amount, *units)
        )
    keys = [pot["hand_key"] for played in by_scope for pot in played.get("pots", ())]
    reviewed = [played["review"] for played in by_scope if played.get("review")]
    keys = list(
        dict.fromkeys(
            [*keys, *(row["hand_key"] for each in reviewed for row in each["rows"] + each["unlucky"])]
        )
    )
    story = (
        events.story(selection, prices)
        if selection.filter.tournament and tournaments and tournaments["count"] == 1
        else None
    )
    if story:
        told = [
            *story["all_ins"],
            *filter(None, [story["bust_out"]]),
            *(story["review"]["rows"] + story["review"]["unlucky"] if story["review"] else ()),
        ]
        keys = list(dict.fromkeys([*keys, *(row["hand_key"] for row in told)]))
    return {
        "title": ", ".join(selection.filter.player) or wording.names(names, _MOST_NAMES) or "Tournaments",
        "filters": sections.describe(selection),
        "is_hero": is_hero,
        "is_long": is_long,
        "story": story,
        "results_by_scope": by_scope,
        "in_all": [
            row
            for row in sections.headlines(selection)
            if len(row["scopes"]) > 1 and row["kind"] != "tournament"
        ],
        "conversion": selection.rates.note if selection.rates else "",
        "tournaments": tournaments if is_hero else None,
        "opponents": sections.met(selection, pools) if is_hero else None,
        "mucked": selection.run("mucked", own=not is_hero, limit=12).to_dicts(),
        "adjustments": None
        if is_hero or not selection.filter.player
        else adjustments.adjustments(selection, pools),
        "moved": None if is_hero else opponents.money_moved(selection),
        "showdowns": None if is_hero else sections.showdowns(selection),
        "notes": sections.notes(selection, selection.filter.player),
        "replays": replays.replays(selection, keys, prices=prices) if replay and keys else [],
    }


def _details(selection: Selection, played: Section, trend: Sequence[str], pools: stats.Pools) -> Section:
    found = {"cards": sections.stat_cards(selection, pools, most=1)}
    found["pots"] = selection.run("biggest_pots", limit=_BIGGEST_POTS).to_dicts()
    parts = [
        sections.winnings(selection, played, trend),
        sections.sessions(selection, played),
        sections.positions(selection),
    ]
    parts += [sections.starting_hands(selection), sections.luck(selection)]
    parts += [events.m_zones(selection)] if played["kind"] == "tournament" else []
    return found | {key: value for part in parts for key, value in part.items()}


def _check_unit(amount: str, currencies: set[str | None]) -> None:
    unit, money = bankroll.read_bankroll(amount)[1], sorted(filter(None, currencies - {"chips"}))
    if unit not in ("bb", "buy-ins", *money):
        units = " or ".join(["bb", "buyins", *money])
        raise UsageError(f"The bankroll is in {unit}, but this play is not. Give it in {units}.")


def _suited(amount: str | None, *units: str) -> str | None:
    """The bankroll that was given, if it is in a unit that this part of the report can use."""
    return amount if amount and bankroll.read_bankroll(amount)[1] in units else None
