"""The SQL of each filter, from its typed values. Only the population calls this, and all values are bound."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.selection.lookups import ALL, is_of_results
from tracker.selection.steps import Step
from tracker.selection.values import Holdings, Person, Span, Stake, words

DRAWS = {
    "flush": "flush_draw",
    "straight": "straight_draw NOTNULL",
    "open": "straight_draw = 'open'",
    "gutshot": "straight_draw = 'gutshot'",
    "combo": "flush_draw AND straight_draw NOTNULL",
    "any": "flush_draw OR straight_draw NOTNULL",
    "none": "NOT flush_draw AND straight_draw ISNULL",
    "backdoor_flush": "backdoor_flush_draw",
    "missed_flush": "missed_flush_draw",
    "missed_straight": "missed_straight_draw",
}
_SHORT_HANDED = "hand_key IN (SELECT hand_key FROM hands WHERE players <= 6)"
_SEATS = {
    "EP": f"{{0}} LIKE 'UTG%' OR {{0}} = 'LJ' AND {_SHORT_HANDED}",
    "MP": f"{{0}} = 'HJ' OR {{0}} = 'LJ' AND NOT {_SHORT_HANDED}",
    "LP": "{0} IN ('CO', 'BTN')",
    "blinds": "{0} IN ('SB', 'BB')",
    **{group: f"position_group = '{group}'" for group in ("early", "middle", "late")},
}
_FAMILIES = {
    "": "true",
    "NL": "betting = 'nl' AND game = 'holdem' AND kind <> 'tournament'",
    "PL": "betting = 'pl' AND kind <> 'tournament'",
    "PLO": "betting = 'pl' AND game LIKE 'omaha%' AND kind <> 'tournament'",
}
_FLAGS = {
    "pool": "NOT is_hero",
    "everyone": "true",
    "all_in": "all_in",
    "in_position": "in_position",
    "out_of_position": "NOT in_position",
    "heads_up": "players_left = 2",
    "multiway": "players_left > 2",
    "fair": "cards_always_known OR (hand_key, step, seat) IN (FROM called_river_bets)",
}
_COLUMNS = {
    "tournament": "tournament_id",
    "tournament_format": "format",
    "buy_in": "(buy_in + fee)::DOUBLE",
    "table_size": "max_seats",
    "dealt_in": "players",
    "stack": "effective_stack_bb",
    "raise_to": "rounded_bb(to_bb)",
    "size": "coalesce(size, faced_size)",
}
_STAT_TESTS = {"did": "IS TRUE", "passed": "IS FALSE", "chance": "IS NOT NULL"}
_OF_TOURNAMENTS = "(site, tournament_id) IN (SELECT site, tournament_id FROM tournaments WHERE {})"
_OF_DECISIONS = "(hand_key, seat) IN (SELECT hand_key, seat FROM decisions WHERE {})"
_WHO = "site, player, kind, game, currency"


class Conditions:
    """Writes the conditions of one query, and gathers the values that they bind."""

    def __init__(self) -> None:
        self.bound: dict[str, Any] = {}

    def bind(self, value: Any) -> str:
        self.bound[name := f"value_{len(self.bound)}"] = value
        return f"${name}"

    def among(self, column: str, values: Iterable[Any]) -> str:
        """A parameter for each value, which DuckDB can push down into the Parquet scan."""
        listed = ", ".join(map(self.bind, values))
        return f"{column} IN ({listed})" if listed else "false"

    def _span(self, column: str, span: Span) -> str:
        least, most = (self.bind(min(float(end), 1e18)) for end in span[:2])
        return f"{column} >= {least} AND {column} {'<' if span.name else '<='} {most}"

    def people(self, people: Sequence[Person], column: str = "player") -> str:
        return " OR ".join(
            f"{column} = {self.bind(name)}" + (f" AND site = {self.bind(site)}" if site else "")
            for person in people
            for site, name in person.accounts
        )

    def _stake(self, stake: Stake) -> str:
        small = f" AND small_blind = {self.bind(stake.small_blind)}" if stake.small_blind is not None else ""
        return f"big_blind = {self.bind(stake.big_blind)}{small} AND {_FAMILIES[stake.family]}"

    def _cards(self, terms: Sequence[Holdings]) -> str:
        from tracker.odds import ranges

        holdings = frozenset().union(*(term.combinations for term in terms))
        hands = set(map(ranges.starting_hand, holdings))
        whole = sorted(hand for hand in hands if holdings.issuperset(ranges.combinations_of(hand)))
        odd = [h for h in sorted(holdings) if ranges.starting_hand(h) not in whole]
        held = [
            " AND ".join(f"contains(cards, {self.bind(card)})" for card in t.cards) for t in terms if t.cards
        ]
        either_way = (cards for holding in odd for cards in (holding, holding[2:] + holding[:2]))
        return " OR ".join([*held, self.among("starting_hand", whole), self.among("cards", either_way)])

    def _seats(self, column: str, seats: Sequence[str]) -> str:
        return " OR ".join(
            _SEATS[seat].format(column) if seat in _SEATS else self.among(column, [seat]) for seat in seats
        )

    def _path(self, steps: Sequence[Step]) -> str:
        each = " OR ".join(
            " AND ".join(f"({test})" for test in (f"nth = {nth}", *self.each(step.filters)))
            for nth, step in enumerate(steps, 1)
        )
        return _OF_DECISIONS.format(f"{each} GROUP BY ALL HAVING count(*) = {len(steps)}")

    def of_tournaments(self, name: str, values: Sequence[Any]) -> str:
        """On the `tournaments` view, for a filter that a summary can answer."""
        if name == "kind":
            return str("tournament" in values)
        if name == "currency" and "chips" in values:  # that of every tournament's hands
            return "true"
        if name in ("since", "until"):
            return self.of(name, values).replace("played_at", "started_at")
        return self._plain(name, values)

    def _plain(self, name: str, values: Sequence[Any]) -> str:
        column = _COLUMNS.get(name, name)
        if isinstance(values[0], Span):
            return " OR ".join(self._span(column, span) for span in values)
        return self.among(column, values)

    def of(self, name: str, values: Sequence[Any]) -> str:
        """On `player_hands`; on `decisions` for a filter of one decision; and for games and dates, on `hands` too."""
        match name:
            case "player":
                return self.people(values)
            case "opponent":
                return f"hand_key IN (SELECT hand_key FROM player_hands WHERE {self.people(values)})"
            case "profile":  # by all of a player's hands in that room, kind, game and currency
                return (
                    f"NOT is_hero AND ({_WHO}) IN (SELECT {_WHO} FROM player_stats WHERE "
                    f"{self._plain(name, values)})"
                )
            case "scope" if ALL in values:
                return "true"
            case "scope":
                results = [scope for scope in values if is_of_results(scope)]
                by_results = [_OF_TOURNAMENTS.format(self.among("scope", results))] if results else []
                return " OR ".join([self.among("scope", sorted(set(values) - set(results))), *by_results])
            case "tournament_format" | "buy_in" | "speed":
                return _OF_TOURNAMENTS.format(self._plain(name, values))
            case "stakes":
                return " OR ".join(map(self._stake, values))
            case "since":
                return f"played_at >= {self.bind(values[0].start)}"
            case "until":
                return f"played_at < {self.bind(values[0].end)}"
            case "session":
                return f"played_at BETWEEN {self.bind(values[0].start)} AND {self.bind(values[0].end)}"
            case "position":
                return self._seats("position", values)
            case "versus":
                return self._seats("aggressor_position", values)
            case "hand":
                return self.among("hand_id", sorted({*values, *map(str.upper, values)}))
            case "caller":
                calls = f"street = 'preflop' AND action = 'call' AND ({self._seats('position', values)})"
                other = "d.hand_key = player_hands.hand_key AND d.seat <> player_hands.seat"
                return f"EXISTS (FROM decisions d WHERE {calls} AND {other})"
            case "cards":
                return self._cards(values)
            case "board":
                return f"list_has_all(flop_textures(board), {self.bind(list(values))})"
            case "did" | "passed" | "chance":
                tests = (" OR ".join(f'"{stat}" {_STAT_TESTS[name]}' for stat in each) for each in values)
                return " AND ".join(f"({test})" for test in tests)
            case "tag":  # a tag may hold a comma
                tags = [tag for text in values for tag in (text, *words(text))]
                return f"hand_key IN (SELECT hand_key FROM tags WHERE {self.among('tag', tags)})"
            case "draw":
                return " OR ".join(f"({DRAWS[draw]})" for draw in values)
            case "line":
                patterns = "|".join(line.replace("*", "[^/]*").replace("?", "[^/]") for line in values)
                return _OF_DECISIONS.format(f"regexp_matches(line, {self.bind(f'^(?:{patterns})')})")
            case "path":
                return self._path(values)
            case "where":
                return " AND ".join(f"({condition}\n    )" for condition in values)
            case _ if name in _FLAGS:
                return _FLAGS[name] if values[0] else f"NOT ({_FLAGS[name]})"
        return self._plain(name, values)

    def each(self, filters: Mapping[str, Sequence[Any]]) -> list[str]:
        return [self.of(name, values) for name, values in filters.items()]


def select(table: str, conditions: Sequence[str], columns: str = "*") -> str:
    where = "\n        AND ".join(f"({condition})" for condition in conditions)
    return f"SELECT {columns} FROM {table}" + (f"\n    WHERE {where}" if where else "")
