"""Every filter, an entry each: its help, its traits, how it is read, and its form field.

Commands, pages, Python and the docs all take theirs from here. Its SQL is in `conditions`.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Flag, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from parsers.game.hand import STREETS
from parsers.game.hand_classes import MADE
from reports.icons import PROFILES
from tracker.selection import values
from tracker.selection.values import ACTIONS, FACING, POSITIONS, SIZES, AnyStat, chosen, words

if TYPE_CHECKING:
    from tracker.selection.lookups import Lookups


class Trait(Flag):
    PEOPLE = auto()
    GAMES = auto()  # holds for the pool and for opponents' histories too
    DATES = auto()  # so does this
    SPOT = auto()  # picks situations within the play, so the pool is compared in the same ones
    PRIVATE = auto()  # picks by what is known only of this player, so the pool cannot follow it
    ONE_PLAYER = auto()  # is about one player's row, so work on whole hands needs a player
    DECISION = auto()  # all of these must hold at the same decision
    SUMMARY = auto()  # can be put to a tournament that has only a summary
    REPEATS = auto()  # each time that it is given is one value, commas and all
    ALL_HOLD = auto()  # and each of them must hold
    LAST_WINS = auto()
    SITUATION = SPOT | PRIVATE


class Option(NamedTuple):
    name: str
    help: str
    read: Callable[[str, "Lookups"], Iterable[Any]]
    traits: Trait
    group: str  # where the form has it; empty for none
    choices: Sequence[str] = ()  # for the form, beside those that the database offers
    metavar: str = "TEXT"  # empty for a flag

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def flag(self) -> str:
        return "--in" if self.name == "in_currency" else f"--{self.name.replace('_', '-')}"


KINDS, GAMES = ("cash", "play", "tournament"), ("holdem", "shortdeck", "omaha", "omaha_hilo")
SEATS = (*POSITIONS, "EP", "MP", "LP", "blinds")
FORMATS = ("lottery", "sit_and_go", "multi_table", "knockout", "satellite", "unknown")
SPEEDS = ("regular", "turbo", "hyper", "unknown")
POT_TYPES = ("walk", "limped", "raised", "3-bet", "4-bet")
TEXTURES = ("rainbow", "two-tone", "monotone", "paired", "unpaired", "connected", "dry", "ace-high", "low")
DRAWS = (
    *("flush", "straight", "open", "gutshot", "combo", "any", "none"),
    *("backdoor_flush", "missed_flush", "missed_straight"),
)
_GAMES = Trait.GAMES
_SUMMARY = Trait.GAMES | Trait.SUMMARY
_ONE = Trait.LAST_WINS
_IN_PLAY, _OWN = Trait.SPOT | Trait.ONE_PLAYER, Trait.PRIVATE | Trait.ONE_PLAYER
_DECISION, _EACH = _IN_PLAY | Trait.DECISION, Trait.REPEATS | Trait.ALL_HOLD


def _plain(
    name: str, help: str, read: Callable[[str], Iterable[Any]], traits: Trait, group: str, *form: Any
) -> Option:
    return Option(name, help, lambda text, _: read(text), traits, group, *form)


def _choice(name: str, help: str, choices: Sequence[str], traits: Trait, group: str) -> Option:
    def read(text: str) -> list[str]:
        return sorted(chosen(text, choices, name.replace("_", " ")), key=choices.index)

    return _plain(name, help or f"{', '.join(choices)}.", read, traits, group, choices)


def _span(name: str, help: str, traits: Trait, group: str, *choices: str) -> Option:
    return _plain(name, help, values.spans, traits, group, choices, "N")


def _count(name: str, help: str, traits: Trait, group: str, *choices: str) -> Option:
    return _plain(name, help, values.counts, traits, group, choices, "N")


def _flag(name: str, help: str, traits: Trait = _DECISION, group: str = "Decision") -> Option:
    def read(text: str) -> list[bool]:
        # `heads_up=no` picks the other decisions, but `pool=no` is only the default.
        return [on] if (on := values.switch(text)) or traits & Trait.DECISION else []

    return _plain(name, help, read, traits | _ONE, group, (), "")


def _stat(name: str, help: str) -> Option:
    def read(text: str, look: "Lookups") -> list[AnyStat]:
        return [AnyStat(map(look.stat_name, words(text)))]

    return Option(name, help, read, _IN_PLAY | _EACH, "Hand", (), "STAT")


def _date(name: str, help: str) -> Option:
    traits = Trait.DATES | Trait.SUMMARY | _ONE
    choices = ("today", "yesterday", "7d", "30d", "90d")
    return Option(name, help, lambda text, look: [look.period(text)], traits, "When", choices, "WHEN")


def _looked_up(name: str, help: str, method: str, traits: Trait, group: str, *form: Any) -> Option:
    return Option(name, help, lambda text, look: getattr(look, method)(text), traits, group, *form)


# fmt: off
_TABLE = (
    _looked_up("player", "A screen name or alias; the hero if left out.",
               "people", Trait.PEOPLE | Trait.REPEATS, "Who", (), "NAME"),
    _looked_up("opponent", "Hands that this player was dealt into.",
               "people", Trait.SPOT | Trait.REPEATS, "Who", (), "NAME"),
    _flag("pool", "Everyone but the hero.", Trait.PEOPLE | Trait.ONE_PLAYER, "Who"),
    _flag("everyone", "Every player, in place of the hero.", Trait.PEOPLE, ""),
    _choice("profile", "Every opponent with this profile, such as Fishy.",
            PROFILES, Trait.PEOPLE | Trait.ONE_PLAYER, "Who"),

    _looked_up("scope", "Games that `tracker scopes` lists; or all, to join them.", "scopes", _GAMES, "Games"),
    _looked_up("site", "A room, such as pokerstars.", "sites", _SUMMARY, "Games"),
    _choice("kind", "cash, play or tournament.", KINDS, _SUMMARY, "Games"),
    _choice("game", "", GAMES, _GAMES, "Games"),
    _choice("betting", "nl, pl or fl.", ("nl", "pl", "fl"), _GAMES, "Games"),
    _looked_up("currency", "Such as USD.", "currencies", _SUMMARY, "Games"),
    _plain("stakes", "0.01/0.02, 0.02, NL2 or PLO10.", values.stakes, _GAMES, "Games"),
    _count("table_size", "Seats at the table: 6, or 7-10.", _GAMES, "Games"),
    _count("dealt_in", "Players dealt in: 2, or 5-6.", _GAMES, "Games", "2", "3-4", "5-6", "7+"),

    _plain("tournament", "A tournament's number.", values.numbers, Trait.SUMMARY, "Tournaments", (), "ID"),
    _choice("tournament_format", "", FORMATS, _SUMMARY, "Tournaments"),
    _plain("buy_in", "With the fee, in its own currency: 2, 1-5 or 10+.",
           values.prices, Trait.SUMMARY, "Tournaments"),
    _choice("speed", "", SPEEDS, Trait.SUMMARY, "Tournaments"),

    _date("since", "2025-09-01, today, yesterday or 7d."),
    _date("until", "The same; that day is included."),
    _looked_up("session", "last, or a session's number.", "sessions", _ONE, "When", ("last",), "ID"),

    _plain("hand", "The room's number for a hand.", values.numbers, Trait.PRIVATE, "Hand", (), "ID"),
    _choice("position", "Such as BTN or SB,BB; EP, MP, LP, blinds; or, after the flop, early, middle, late.",
            (*SEATS, "early", "middle", "late"), _IN_PLAY, "Hand"),
    _plain("cards", "Hole cards or a range: AhKh, QQ+,AKs.", values.holdings, _OWN, "Hand", (), "RANGE"),
    _choice("pot_type", "", POT_TYPES, Trait.SPOT, "Hand"),
    _choice("caller", "The position of another player who called before the flop.", SEATS, _IN_PLAY, "Hand"),
    _span("stack", "Effective stack in bb: 10-20, or 100+.",
          _IN_PLAY, "Hand", "0-10", "10-20", "20-40", "40-80", "80+"),
    _choice("board", "Flop textures that all hold: paired,rainbow.", TEXTURES, Trait.SPOT, "Hand"),
    _stat("did", "A stat taken, such as three_bet."),
    _stat("passed", "A stat whose chance was passed up."),
    _stat("chance", "A stat whose chance came up."),
    _plain("tag", "Hands with this tag.", lambda text: [text], Trait.PRIVATE | Trait.REPEATS, "Hand"),

    _choice("street", "preflop, flop, turn or river.", STREETS, _DECISION, "Decision"),
    _choice("facing", "unopened, limp, raise, 3-bet, 4-bet; later none, bet, raise.", FACING, _DECISION, "Decision"),
    _choice("action", "fold, check, call, bet or raise.", ACTIONS, _DECISION, "Decision"),
    _choice("made", "What the cards make, such as top_pair.", MADE, _DECISION | _OWN, "Decision"),
    _choice("draw", "", DRAWS, _DECISION | _OWN, "Decision"),
    _plain("size", "Of the bet or raise made, else of the one faced: 0.5, 50-75%, pot.",
           values.shares, _DECISION, "Decision", list(SIZES), "SHARE"),
    _plain("faced_size", "Of the bet or raise faced.", values.shares, _DECISION, "Decision", list(SIZES), "SHARE"),
    _span("raise_to", "A bet or raise to so many bb, as players round it: 2.5, or 8-12.", _DECISION, "Decision"),
    _span("spr", "Stack-to-pot ratio: 0-3, or 10+.", _DECISION, "Decision", "0-1", "1-3", "3-6", "6-13", "13+"),
    _choice("versus", "The position whose bet or raise is faced.", SEATS, _DECISION, "Decision"),
    _flag("all_in", "The decision put the player all-in."),
    _flag("in_position", "Last to act after the flop."),
    _flag("out_of_position", "Not last to act."),
    _flag("heads_up", "Two players are left."),
    _flag("multiway", "Three or more are left."),
    _choice("initiative", "Who bet last on the street before: own, or one who acts behind or ahead.",
            ("own", "behind", "ahead"), _DECISION, "Decision"),
    _plain("line", "The start of the player's line, such as r/b/xc; ? is one action, * a street's rest.",
           values.lines, _IN_PLAY, "Decision", (), "LINE"),
    _count("nth", "Which of the player's decisions in the hand: 1 is the first.", _DECISION, "Decision"),
    _flag("fair", "The cards are a fair sample: always known, or of a river bet that was called.", _DECISION | _OWN),

    _looked_up("path", "The player's first decisions, such as preflop.raise.call.BTN,flop.none.check:made=set.",
               "path", _IN_PLAY, "More", (), "STEPS"),
    _plain("saved", "Filters saved with `tracker filters`.", lambda text: [text], Trait.REPEATS, "More", (), "NAME"),
    _looked_up("in_currency", "Convert results to this currency, at the rate of each day.",
               "targets", _ONE, "More", ("EUR", "USD", "GBP"), "CODE"),
    _looked_up("where", "A condition on player_hands, in SQL.", "conditions", _IN_PLAY | _EACH, "More", (), "SQL"),
)
# fmt: on
OPTIONS = {option.name: option for option in _TABLE}
EVERYDAY = ("player", "site", "kind", "stakes", "since", "until", "session", "position", "cards", "scope")
