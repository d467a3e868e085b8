"""What each page of the app shows. A handler calls one of these, and gives the result to a template."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import polars as pl

from reports.figures import money as money_figures
from tracker import profiles
from tracker.analysis import findings, leaks, money, opponents, review, scopes, stats
from tracker.api.results import HAND_ORDERS
from tracker.errors import NoHandsError, TrackerError, one_of
from tracker.pages import replays, report, reviews, sections, study
from tracker.pages import tournaments as events
from tracker.pages.sections import Section
from tracker.queries import caveats, one_hand
from tracker.queries.filters import Filter
from tracker.queries.options import OPTIONS, Trait
from tracker.queries.selection import Selection
from tracker.store import annotations
from tracker.upkeep import deleting

PAGE = 50  # rows
_REVIEWED = 20
PLAYER_ORDERS = ("hands", "weakness", "vpip", "pfr", "three_bet_plus", "af", "wtsd", "net", "bb_per_100")


def paged(frame: pl.DataFrame, page: int) -> Section:
    return {"rows": frame.slice(offset(page), PAGE).to_dicts(), "more": len(frame) > offset(page) + PAGE}


def offset(page: int) -> int:
    return PAGE * min(max(0, page - 1), 10**9)


class Pages:
    def __init__(self, select: Callable[[Filter], Selection]) -> None:
        self._select = select

    def _with_hands(self, filter: Filter) -> Selection:
        if reason := caveats.why_empty(selection := self._select(filter)):
            raise NoHandsError(reason)
        return selection

    def check(self, filter: Filter) -> None:
        """Raises if a value is wrong."""
        self._select(filter).is_empty()

    def hand_count(self) -> int:
        """With tournaments, which may have only a summary."""
        return int(
            self._select(Filter()).rows(
                "SELECT (SELECT count(*) FROM hands) + (SELECT count(*) FROM stored.summaries)"
            )[0][0]
        )

    def choices(self) -> dict[str, list[str]]:
        """What each field of the filter bar offers."""
        selection = self._select(Filter())
        known = selection.snapshot.choices
        for name, option in OPTIONS.items():
            if name not in known:
                found = option.choices(selection.lookups) if callable(option.choices) else option.choices
                known[name] = list(found)
        return known

    def overview(self, filter: Filter) -> Section:
        scope = scopes.latest(selection := self._select(filter))
        every = sections.headlines(scope.selection, scope.label)
        if not every:
            if not (tournaments := events.listed(selection)):
                self._with_hands(filter)
            return {"played": None, "tournaments": tournaments, "about": scope.about(), "joined": []}
        played, own = every[0], every[0]["selection"]
        played |= sections.winnings(own, played) | sections.sessions(own, played) | sections.positions(own)
        played |= sections.starting_hands(own) | {"cards": sections.stat_cards(own, None, most=1)}
        # Summaries tell no table size, so the results are those of the person's whole room.
        site, player = scope.scopes[0].site, scope.scopes[0].player
        whose = (player,) if player else selection.filter.player
        results = (
            own if selection.filter.scope else selection.narrowed(site=site, kind="tournament", player=whose)
        )
        return {
            "played": played,
            "joined": every[1:],
            "tournaments": events.listed(results, 5) if played["kind"] == "tournament" else None,
            "about": scope.about() | {"conversion": selection.rates and selection.rates.note},
        }

    def sessions(self, filter: Filter, page: int) -> Section:
        caveats.require_one_person(selection := self._with_hands(filter))
        return paged(
            selection.run("sessions").with_columns(is_split=pl.col("session_id").is_duplicated()), page
        )

    def session(self, filter: Filter, session: str) -> Section:
        selection = self._select(filter.but(session=session))
        number, start, end = selection.session
        found = report.gather(selection, replay=False)
        # By its times, since an import may renumber the sessions after the page is drawn.
        times = {"start": start.isoformat(), "end": end.isoformat()}
        deletion = deleting.deletion(self._select(of_session(selection.filter, **times)))
        form = [*filter.but(session=None).pairs(), *times.items(), ("only_if", deletion.fingerprint)]
        return found | {
            "title": f"Session {number}",
            "shown": selection.narrowed().filter.pairs(),
            "deletion": {"description": deletion.description, "form": form},
        }

    def players(
        self, filter: Filter, page: int, order: str, rising: bool, search: str, min_hands: int
    ) -> Section:
        order, selection = one_of(order, PLAYER_ORDERS, "order"), self._select(filter.but(everyone=True))
        frame = stats.player_stats(selection, min_hands=min_hands, search=search)
        weakness = opponents.weakness_as_listed(selection)
        frame = frame.join(weakness, on=stats.WHO, how="left", maintain_order="left")
        found = paged(frame.sort(order, descending=not rising, nulls_last=True, maintain_order=True), page)
        for row in found["rows"]:
            row["verdicts"] = {
                s: profiles.verdict(s, row[s], selection.settings.profiles) for s in PLAYER_ORDERS
            }
        notes = sections.notes(selection, [row["player"] for row in found["rows"]])
        return found | {
            "notes": {(n["site"], n["player"]): n for n in notes},
            "count": len(frame),
            "order": order,
        }

    def player(self, filter: Filter) -> Section:
        selection = self._select(filter)
        names = selection.run("players").head(3).to_dicts() if filter.player else []
        return report.gather(selection, replay=False) | {"names": names, "shown": filter.pairs()}

    def hands(self, filter: Filter, page: int, order: str) -> Section:
        selection, order = self._with_hands(filter), one_of(order, HAND_ORDERS, "order")
        rows = selection.run("hands", sort=order, limit=PAGE + 1, offset=offset(page))
        return paged(rows, 1) | {
            "totals": sections.headlines(selection),
            "orders": HAND_ORDERS,
            "order": order,
        }

    def replay(self, filter: Filter, hand: str, order: str) -> Section:
        selection = self._select(filter)
        key = one_hand.find(selection, hand)
        around = selection.run("neighbours", key=key, sort=one_of(order, HAND_ORDERS, "order")).to_dicts()
        tags = [
            tag for (tag,) in selection.rows("SELECT tag FROM tags WHERE hand_key = $1 ORDER BY tag", key)
        ]
        note = selection.snapshot.records("hand_note").get(str(key), "")
        return {
            "replays": replays.replays(selection, [key]),
            "key": key,
            "around": around[0] if around else {},
            "tags": tags,
            "note": note,
        }

    def study(self, filter: Filter, chart: str) -> Section:
        self._with_hands(filter.without(Trait.SPOT | Trait.PRIVATE))
        return study.node(self._select(filter), chart)

    def review(self, filter: Filter, page: int) -> Section:
        scope = scopes.latest(self._with_hands(filter))
        found = reviews.summary(
            scope, review.priced(scope.selection), _REVIEWED, _REVIEWED * offset(page) // PAGE
        )
        return {"found": found, "about": scope.about()}

    def drill(self, filter: Filter) -> Section:
        scope = scopes.latest(selection := self._with_hands(filter))
        history = annotations.records(selection.snapshot.folder, "drill")
        return reviews.next_question(scope, review.priced(scope.selection), history) | {
            "about": scope.about()
        }

    def answer(self, filter: Filter, spot: str, answer: str) -> Section:
        """Marks an answer in the drill, and remembers it."""
        selection = scopes.latest(self._with_hands(filter)).selection
        rows = [
            row
            for row in reviews.questions(review.priced(selection)).to_dicts()
            if reviews.key_of(row) == spot
        ]
        if not rows:
            raise TrackerError("That spot is no longer among these hands.")
        best = rows[0]["instead"] if rows[0]["gain_bb"] > 0 else rows[0]["choice"]
        is_right, folder = (
            one_of(answer, reviews.answers(rows[0]), "answer") == best,
            selection.snapshot.folder,
        )
        annotations.set_record(
            folder, "drill", spot, reviews.answered(annotations.records(folder, "drill"), spot, is_right)
        )
        return {"result": rows[0], "best": best, "is_right": is_right}

    def tournaments(self, filter: Filter, page: int) -> Section:
        found = events.listed(self._select(filter), PAGE, offset(page), in_depth=page < 2)
        if not found:
            raise NoHandsError(
                "No tournaments match. Import their hands or summaries, or loosen the filters."
            )
        return {"found": found, "more": found["count"] > offset(page) + PAGE}

    def tournament(self, filter: Filter) -> Section:
        return events.story(self._select(filter))

    def leaks(self, filter: Filter, everything: bool) -> Section:
        scope = scopes.latest(self._with_hands(filter))
        rows = leaks.in_scope(scope, everything=everything).to_dicts()
        return {"rows": rows, "not_tested": findings.not_tested(scope.selection), "about": scope.about()}

    def bankroll(self, filter: Filter, amount: str | None, **options: Any) -> Section:
        found = sections.outlook(self._select(filter), amount, **options)
        return {"outlook": found, "about": found}

    def money(self, filter: Filter) -> Section:
        caveats.require_one_person(selection := self._select(filter))
        found, cash = money.money(selection), selection.narrowed(kind="cash")
        days = [row for row in found.by("day") if row["currency"] == found.currency]
        return {
            "figures": found.figures(),
            "curve": money_figures.balance(days, found.currency or ""),
            "periods": {name: found.by(name)[::-1] for name in ("month", "year")},
            "rake": {by: stats.player_stats(cash, by).to_dicts() for by in ("stakes", "position")},
            "entries": money.entries(selection)[::-1],
            "kinds": money.ENTRY_KINDS,
        }

    def problems(self, page: int) -> Section:
        selection = self._select(Filter())
        games = "SELECT reason, count(*) AS hands FROM unsupported GROUP BY ALL ORDER BY hands DESC"
        rows = selection.query(
            "SELECT * FROM rejected ORDER BY skipped, source_file, line LIMIT $rows OFFSET $first",
            rows=PAGE + 1,
            first=offset(page),
        )
        return paged(rows, 1) | {"unsupported": selection.query(games).to_dicts()}


def of_session(filter: Filter, start: str, end: str) -> Filter:
    """Just what a session's page shows under this filter."""
    times = f"has_hero AND epoch(played_at) BETWEEN {_seconds(start)} AND {_seconds(end)}"
    return filter.but(session=None).also_where(times)


def _seconds(text: str) -> float:
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError:
        raise TrackerError("The form did not say which session to delete.") from None
