"""What filters mean at each grain: players, hands, decisions and tournaments, as named relations of one query."""

import re
from collections.abc import Mapping

from tracker.selection.conditions import Conditions, select
from tracker.selection.filters import Filters
from tracker.selection.lookups import ALL, is_of_results
from tracker.selection.options import Trait
from tracker.selection.values import POSITIONS

# What a row of `selected_decisions` has of the player's hand, beside the columns of `decisions`.
_BESIDE = """hand_key, seat, site, hand_id, kind, game, betting, currency, scope, small_blind, big_blind,
    players, tournament_id, position_group, stack, cards, starting_hand, at_showdown, net_bb, adjusted_net_bb,
    is_anonymous, m_zone, effective_stack_bb AS hand_stack_bb, pot_type AS final_pot_type, board AS final_board"""
_HAND_MONEY = ("net", "adjusted_net", "rake_paid", "pot")
_TOURNAMENT_MONEY = (
    *("buy_in", "fee", "rebuy_cost", "prize", "ticket", "bounties"),
    *("cost", "winnings", "profit", "prize_pool"),
)
_OF_A_NODE = {"path", "nth", "position", "versus", "street", "facing", "action"}
_LEADING_WITH = re.compile(r"\A((?:--.*\n)*)(WITH )?")


def needing_hands(filters: Filters) -> Filters:
    """Those that a tournament's summary cannot answer."""
    found = filters.without(Trait.SUMMARY).but(player=(), everyone=(), in_currency=(), session=())
    return found.but(scope=()) if all(s == ALL or is_of_results(s) for s in filters["scope"]) else found


def is_a_node(filters: Filters) -> bool:
    """Whether its situation is only a place in the tree: seats, the decisions so far, and the one at hand."""
    steps = filters["path"]
    seats = {seat for each in (filters, *(step.chosen for step in steps)) for seat in each["versus"]}
    return (
        set(filters.only(Trait.SITUATION)) <= _OF_A_NODE
        and all(set(step.chosen) <= {"versus"} for step in steps)
        and seats.union(filters["position"]) <= set(POSITIONS)
        and min((span.least for span in filters["nth"]), default=1) > len(steps)
    )


class Grains(Conditions):
    def __init__(self, filters: Filters) -> None:
        super().__init__()
        self._filters = filters.but(in_currency=())
        self._converts = "in_currency" in filters
        self._hero = [] if filters.only(Trait.PEOPLE) else ["is_hero"]

    def _at_one_decision(self, filters: Filters, columns: str = "*") -> str:
        # The dates and the hero only serve speed: the join would leave the others out anyway.
        chosen = filters.only(Trait.DECISION | Trait.DATES).but(session=filters["session"])
        return select("decisions", [*self._hero, *self.each(chosen)], columns)

    def _players(self, filters: Filters, columns: str = "*") -> str:
        found = [*self._hero, *self.each(filters.without(Trait.DECISION))]
        if "session" in filters:
            found.append("has_hero")
        if filters.only(Trait.DECISION):
            found.append(f"(hand_key, seat) IN ({self._at_one_decision(filters, 'hand_key, seat')})")
        return select("player_hands", found, columns)

    def selected(self) -> str:
        """Rows of `player_hands`."""
        return self._converted(self._players(self._filters), "played_at", _HAND_MONEY)

    def selected_seats(self) -> str:
        """Everyone's rows of `player_hands`, in the hands of `selected`."""
        keys = self._players(self._filters, "hand_key")
        return f"SELECT * FROM player_hands WHERE hand_key IN ({keys})"

    def selected_hands(self) -> str:
        """Anyone's hands in the same games and dates: far fewer rows than `selected`."""
        return select("hands", self.each(self._filters.only(Trait.GAMES | Trait.DATES)))

    def selected_decisions(self) -> str:
        players = self._players(self._filters.without(Trait.DECISION), _BESIDE)
        return (
            f"SELECT * FROM ({self._at_one_decision(self._filters)}) JOIN ({players}) USING (hand_key, seat)"
        )

    def selected_nodes(self) -> str:
        """`selected_decisions`. Where they are the whole tree, each has the player's `earlier` ones in the hand."""
        step = "concat_ws('.', street, facing, action, aggressor_position)"
        before = "PARTITION BY hand_key, seat ORDER BY step ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING"
        earlier = "''" if self._filters.only(Trait.SITUATION) else f"string_agg({step}) OVER ({before})"
        return f"SELECT *, {earlier} AS earlier FROM ({self.selected_decisions()})"

    def at_node(self) -> list[str]:
        """On counts of the whole tree, for filters that `is_a_node` allows."""
        found = self.each(self._filters.only(Trait.SITUATION).but(path=()))
        for nth, step in enumerate(self._filters["path"], 1):
            taken, head = f"split_part(earlier, ',', {nth})", ".".join(step[:3])
            found.append(f"starts_with({taken}, {self.bind(head)})")
            if seats := step.chosen["versus"]:
                found.append(self.among(f"split_part({taken}, '.', 4)", seats))
        return found

    def selected_tournaments(self) -> str:
        """A summary needs no hands, so the filters that it can answer are put to it directly."""
        filters = self._filters
        by_hands = needing_hands(self._filters)
        found = [self.of_tournaments(name, values) for name, values in filters.only(Trait.SUMMARY).items()]

        def has_hands(chosen: Filters) -> str:
            played = f"SELECT (site, tournament_id) FROM ({self._players(chosen)})"
            return f"(site, tournament_id) IN ({played} WHERE is_hero AND tournament_id NOTNULL)"

        if "scope" in filters and "scope" not in by_hands and ALL not in filters["scope"]:
            found.append(self.among("scope", filters["scope"]))
        if "player" in filters:
            theirs = has_hands(Filters(player=filters["player"]))
            found.append(f"{self.people(filters['player'], 'counts_for')} OR {theirs}")
        if "session" in filters:
            begun = self.of("session", filters["session"]).replace("played_at", "started_at")
            found.append(f"{has_hands(Filters(session=filters['session']))} OR hands = 0 AND {begun}")
        if by_hands:
            found.append(has_hands(by_hands.but(player=filters["player"], session=filters["session"])))
        return self._converted(select("tournaments", found), "started_at", _TOURNAMENT_MONEY)

    def _converted(self, query: str, day: str, columns: tuple[str, ...]) -> str:
        """Rows without a rate stay in their own currency."""
        if not self._converts:
            return query
        amounts = ", ".join(
            f"coalesce(({name} * rate)::DECIMAL(18, 4), {name}) AS {name}" for name in columns
        )
        return (
            f"SELECT s.* REPLACE ({amounts}, coalesce(target, currency) AS currency) FROM ({query}) s LEFT JOIN rates "
            f"ON (rate_site, rate_currency) = (site, currency) AND rate_day IS NOT DISTINCT FROM {day}::DATE"
        )

    def around(self, query: str, more: Mapping[str, str]) -> str:
        """The query, after those of the relations that it or `more` reads."""
        named = set(
            re.findall(
                r"\bselected(?:_seats|_hands|_decisions|_nodes|_tournaments)?\b",
                " ".join([query, *more.values()]),
            )
        )
        relations = {name: getattr(self, name)() for name in sorted(named)} | dict(more)
        head = ",\n".join(f"{name} AS NOT MATERIALIZED (\n    {sql}\n)" for name, sql in relations.items())
        return (
            _LEADING_WITH.sub(lambda m: f"{m[1]}WITH {head}{',' if m[2] else ''}\n", query) if head else query
        )
