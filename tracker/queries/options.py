"""Every filter, an entry each: its help, how it is read, its SQL, its form field and its traits.

Commands, pages, Python and the docs all take theirs from here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING

from parsers.game.hand import STREETS
from parsers.game.hand_classes import MADE
from tracker.queries import conditions, dates
from tracker.queries.conditions import Condition, among, any_of, chosen, words

if TYPE_CHECKING:
    from tracker.queries.lookups import Lookups


Choices = Sequence[str] | Callable[["Lookups"], Sequence[str]]


class Trait(Flag):
    NONE = 0
    SCOPE = auto()  # says which games: it holds for the pool and for opponents' histories too
    DATES = auto()  # says when: so does this
    SPOT = auto()  # picks situations within the play, so the pool is compared in the same ones
    PRIVATE = (
        auto()
    )  # picks within the play by what is known only of this player, so the pool is not compared
    ONE_PLAYER = auto()  # is about one player's row, so work on whole hands needs a player
    DECISION = auto()  # is a condition on `decisions`; all of these must hold at the same one
    SUMMARY = auto()  # can be put to a tournament that has only a summary
    NEEDS_HANDS = auto()  # says which games, but a summary cannot answer it
    REPEATS = auto()  # may be given several times, and is kept as several values
    LAST_WINS = auto()  # takes one value


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    sql: Callable[[str, "Lookups"], Condition] | None  # None: `Selection` itself applies it
    traits: Trait = Trait.NONE
    group: str = "Games"  # where the form has it
    choices: Choices = ()  # for the form: values, or how to find them
    metavar: str = "TEXT"  # empty for a flag

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 6)), "LJ", "HJ", "CO", "BTN", "SB", "BB")
POSITION_GROUPS = ("early", "middle", "late")
ACTIONS = ("fold", "check", "call", "bet", "raise")
FORMATS = ("lottery", "sit_and_go", "multi_table", "knockout", "satellite", "unknown")
SPEEDS = ("regular", "turbo", "hyper", "unknown")
_NO_SIGNS = str.maketrans("", "", "$€£₹")
TEXTURES = ("rainbow", "two-tone", "monotone", "paired", "unpaired", "connected", "dry", "ace-high", "low")
# Their edges lie between the usual sizes, so that rounding moves no bet across one.
SIZES = {
    "small": (0, 0.4),
    "half": (0.4, 0.62),
    "large": (0.62, 0.9),
    "pot": (0.9, 1.15),
    "overbet": (1.15, 1e18),
}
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
_IN_PLAY, _ON_DECISION = Trait.SPOT | Trait.ONE_PLAYER, Trait.SPOT | Trait.ONE_PLAYER | Trait.DECISION
_TOLD_BY_HANDS = Trait.SCOPE | Trait.NEEDS_HANDS


def _choice(
    name: str, help: str, choices: Sequence[str], traits: Trait, group: str = "Games", column: str = ""
) -> Option:
    def sql(text: str, _: "Lookups") -> Condition:
        return among(column or name, name, chosen(text, choices, name.replace("_", " ")))

    return Option(name, help, sql, traits, group, choices)


def _span(
    name: str, help: str, column: str, traits: Trait, group: str = "Games", choices: Choices = ()
) -> Option:
    return Option(
        name, help, lambda text, _: conditions.spans(column, name, text), traits, group, choices, "N"
    )


def _share(name: str, help: str, column: str) -> Option:
    return Option(
        name,
        help,
        lambda text, _: conditions.shares(column, name, text, SIZES),
        _ON_DECISION,
        "Decision",
        list(SIZES),
        "SHARE",
    )


def _flag(name: str, help: str, sql: str) -> Option:
    return Option(
        name,
        help,
        lambda text, _: conditions.flag(sql, text),
        _ON_DECISION | Trait.LAST_WINS,
        "Decision",
        metavar="",
    )


def _stat(name: str, help: str, test: str) -> Option:
    def sql(text: str, look: "Lookups") -> Condition:
        return " OR ".join(f'"{look.stat_name(word)}" {test}' for word in words(text)), {}

    return Option(
        name, help, sql, _IN_PLAY | Trait.REPEATS, "Hand", lambda look: list(look.snapshot.stats), "STAT"
    )


def _date(name: str, help: str, test: str, end: int) -> Option:
    def sql(text: str, look: "Lookups") -> Condition:
        return f"played_at {test} ${name}", {name: dates.span(text, look.settings)[end]}

    traits = Trait.DATES | Trait.SUMMARY | Trait.LAST_WINS
    return Option(name, help, sql, traits, "When", ("today", "yesterday", "7d", "30d", "90d"), "WHEN")


def _of_tournaments(name: str, help: str, test: Callable[[str], Condition], choices: Choices) -> Option:
    def sql(text: str, _: "Lookups") -> Condition:
        condition, bound = test(text)
        return (
            f"(site, tournament_id) IN (SELECT site, tournament_id FROM tournaments WHERE {condition})",
            bound,
        )

    return Option(name, help, sql, Trait.SUMMARY, "Tournaments", choices)


def _position(text: str, _: "Lookups") -> Condition:
    found = chosen(text, (*POSITIONS, *POSITION_GROUPS), "position")
    return any_of([among(column, "position", found) for column in ("position", "position_group")])


def _distinct(column: str, table: str = "hands") -> Choices:
    query = f"SELECT {column}::VARCHAR FROM {table} WHERE {column} NOTNULL GROUP BY 1 ORDER BY count(*) DESC LIMIT 30"
    return lambda look: [value for (value,) in look.rows(query)]


_TABLE = (
    Option(
        "player",
        "A screen name or alias; the hero if left out.",
        None,
        Trait.REPEATS,
        "Who",
        _distinct("hero"),
        "NAME",
    ),
    Option(
        "opponent",
        "Hands that this player was dealt into.",
        None,
        Trait.REPEATS | Trait.PRIVATE,
        "Who",
        metavar="NAME",
    ),
    Option(
        "pool",
        "Everyone but the hero.",
        lambda text, _: conditions.flag("NOT is_hero", text),
        Trait.ONE_PLAYER | Trait.LAST_WINS,
        "Who",
        metavar="",
    ),
    Option(
        "profile",
        "Every opponent with this profile, such as Fishy.",
        lambda text, look: look.of_profiles(text),
        Trait.ONE_PLAYER,
        "Who",
        lambda look: look.profiles,
    ),
    Option(
        "scope",
        "One of `tracker scopes`; or all, to judge them together.",
        lambda text, look: look.in_scopes(text),
        _TOLD_BY_HANDS,
        choices=_distinct("scope"),
    ),
    Option(
        "site",
        "A room, such as pokerstars.",
        lambda text, look: among("site", "site", look.known(text.lower(), "site")),
        Trait.SCOPE | Trait.SUMMARY,
        choices=_distinct("site"),
    ),
    _choice("kind", "cash, play or tournament.", ("cash", "play", "tournament"), Trait.SCOPE),
    _choice(
        "game",
        "holdem, shortdeck, omaha, omaha_hilo.",
        ("holdem", "shortdeck", "omaha", "omaha_hilo"),
        _TOLD_BY_HANDS,
    ),
    _choice("betting", "nl, pl or fl.", ("nl", "pl", "fl"), _TOLD_BY_HANDS),
    Option(
        "currency",
        "Such as USD.",
        lambda text, look: among("currency", "currency", look.known(text, "currency")),
        Trait.SCOPE | Trait.SUMMARY,
        choices=_distinct("currency"),
    ),
    Option(
        "stakes",
        "0.01/0.02, 0.02 or NL2.",
        lambda text, _: conditions.stakes(text),
        _TOLD_BY_HANDS,
        choices=_distinct("stakes_of(small_blind, big_blind)", "(FROM hands WHERE kind <> 'tournament')"),
    ),
    _span(
        "table_size",
        "Seats at the table: 6, or 7-10.",
        "max_seats",
        _TOLD_BY_HANDS,
        choices=_distinct("max_seats"),
    ),
    _span(
        "dealt_in",
        "Players dealt in: 2, or 5-6.",
        "players",
        _TOLD_BY_HANDS,
        choices=("2", "3-4", "5-6", "7+"),
    ),
    Option(
        "tournament",
        "A tournament's number.",
        lambda text, _: among("tournament_id", "tournament", words(text.replace("#", ""))),
        Trait.SUMMARY,
        "Tournaments",
        metavar="ID",
    ),
    _of_tournaments(
        "tournament_format",
        f"{', '.join(FORMATS)}.",
        lambda text: among("format", "tournament_format", chosen(text, FORMATS, "tournament format")),
        FORMATS,
    ),
    _of_tournaments(
        "buy_in",
        "With the fee, in its own currency: 2, 1-5 or 10+.",
        lambda text: conditions.spans("(buy_in + fee)::DOUBLE", "buy_in", text.translate(_NO_SIGNS)),
        _distinct("rtrim(rtrim((buy_in + fee)::VARCHAR, '0'), '.')", "tournaments"),
    ),
    _of_tournaments(
        "speed",
        f"{', '.join(SPEEDS)}.",
        lambda text: among("speed", "speed", chosen(text, SPEEDS, "speed")),
        SPEEDS,
    ),
    _date("since", "2025-09-01, today, yesterday or 7d.", ">=", 0),
    _date("until", "The same; that day is included.", "<", 1),
    Option("session", "last, or a session's number.", None, Trait.LAST_WINS, "When", ("last",), "ID"),
    Option(
        "position",
        "Such as BTN or SB,BB; or early (from the blinds), middle, late.",
        _position,
        _IN_PLAY,
        "Hand",
        (*POSITIONS[:3], *POSITIONS[6:], *POSITION_GROUPS),
    ),
    Option(
        "cards",
        "Hole cards or a range: AhKh, QQ+,AKs.",
        lambda text, _: conditions.hole_cards(text),
        Trait.PRIVATE | Trait.ONE_PLAYER,
        "Hand",
        metavar="RANGE",
    ),
    _choice(
        "pot_type",
        "walk, limped, raised, 3-bet, 4-bet.",
        ("walk", "limped", "raised", "3-bet", "4-bet"),
        Trait.SPOT,
        "Hand",
    ),
    _span(
        "stack",
        "Effective stack in bb: 10-20, or 100+.",
        "effective_stack_bb",
        _IN_PLAY,
        "Hand",
        ("0-10", "10-20", "20-40", "40-80", "80+"),
    ),
    Option(
        "board",
        "Flop textures that all hold: paired,rainbow.",
        lambda text, _: (
            "list_has_all(flop_textures(board), $board)",
            {"board": chosen(text, TEXTURES, "board")},
        ),
        Trait.SPOT,
        "Hand",
        TEXTURES,
    ),
    _stat("did", "A stat taken, such as three_bet.", "IS TRUE"),
    _stat("passed", "A stat whose chance was passed up.", "IS FALSE"),
    _stat("chance", "A stat whose chance came up.", "IS NOT NULL"),
    Option(
        "tag",
        "Hands with this tag.",
        lambda text, _: (
            "hand_key IN (SELECT hand_key FROM tags WHERE list_contains($tags, tag))",
            {"tags": [text, *words(text)]},
        ),
        Trait.PRIVATE,
        "Hand",
        _distinct("tag", "tags"),
    ),
    _choice("street", "preflop, flop, turn or river.", STREETS, _ON_DECISION, "Decision"),
    _choice(
        "facing",
        "unopened, limp, raise, 3-bet, 4-bet; later none, bet, raise.",
        ("unopened", "limp", "raise", "3-bet", "4-bet", "none", "bet"),
        _ON_DECISION,
        "Decision",
    ),
    _choice("action", "fold, check, call, bet or raise.", ACTIONS, _ON_DECISION, "Decision"),
    _choice("made", "What the cards make, such as top_pair.", MADE, _ON_DECISION, "Decision"),
    Option(
        "draw",
        f"{', '.join(DRAWS)}.",
        lambda text, _: any_of([(f"({DRAWS[word]})", {}) for word in chosen(text, list(DRAWS), "draw")]),
        _ON_DECISION,
        "Decision",
        list(DRAWS),
    ),
    _share(
        "size",
        "Of the bet or raise made, else of the one faced: 0.5, 50-75%, pot.",
        "coalesce(size, faced_size)",
    ),
    _share("faced_size", "Of the bet or raise faced.", "faced_size"),
    _span(
        "spr",
        "Stack-to-pot ratio: 0-3, or 10+.",
        "spr",
        _ON_DECISION,
        "Decision",
        ("0-1", "1-3", "3-6", "6-13", "13+"),
    ),
    _choice(
        "versus",
        "The position whose bet or raise is faced.",
        POSITIONS,
        _ON_DECISION,
        "Decision",
        "aggressor_position",
    ),
    _flag("in_position", "Last to act after the flop.", "in_position"),
    _flag("out_of_position", "Not last to act.", "NOT in_position"),
    _flag("heads_up", "Two players are left.", "players_left = 2"),
    _flag("multiway", "Three or more are left.", "players_left > 2"),
    Option(
        "line",
        "The start of the player's line, such as r/b/xc; ? is one action, * a street's rest.",
        lambda text, _: conditions.line(text),
        _IN_PLAY,
        "Decision",
        metavar="LINE",
    ),
    _span(
        "nth", "Which of the player's decisions in the hand: 1 is the first.", "nth", _ON_DECISION, "Decision"
    ),
    _flag(
        "fair",
        "The cards are a fair sample: always known, or of a river bet that was called.",
        "cards_always_known OR (hand_key, step, seat) IN (FROM called_river_bets)",
    ),
    Option(
        "path",
        "The player's first decisions, such as preflop.raise.call.BTN,flop.none.check.",
        lambda text, _: conditions.path(text),
        _IN_PLAY,
        "More",
        metavar="STEPS",
    ),
    Option(
        "saved",
        "Filters saved with `tracker filters`.",
        None,
        Trait.REPEATS,
        "More",
        lambda look: list(look.snapshot.records("filter")),
        "NAME",
    ),
    Option(
        "in_currency",
        "Convert results to this currency, at the rate of each day.",
        None,
        Trait.LAST_WINS,
        "More",
        ("EUR", "USD", "GBP"),
        "CODE",
    ),
    Option(
        "where",
        "A condition on player_hands, in SQL.",
        lambda text, look: look.checked(text),
        Trait.PRIVATE | Trait.ONE_PLAYER,
        "More",
        metavar="SQL",
    ),
)
OPTIONS = {option.name: option for option in _TABLE}


def having(traits: Trait) -> list[str]:
    """The filters that have any of these."""
    return [name for name, option in OPTIONS.items() if option.traits & traits]


def flag(name: str) -> str:
    return "--in" if name == "in_currency" else f"--{name.replace('_', '-')}"
