"""A path down the tree of actions: the player's first decisions, each with what was chosen there."""

from typing import TYPE_CHECKING, NamedTuple

from parsers.game.hand import STREETS
from tracker.errors import UsageError
from tracker.selection import filters
from tracker.selection.filters import Filters
from tracker.selection.options import OPTIONS, Trait
from tracker.selection.values import ACTIONS, FACING, POSITIONS, chosen, words

if TYPE_CHECKING:
    from tracker.selection.lookups import Lookups

_LONGEST_PATH = 40
_LEADING = {"street": STREETS, "facing": FACING, "action": ACTIONS, "versus": POSITIONS}


class Step(NamedTuple):
    """Written `flop.bet.call`, and then any other filter of that decision: `flop.bet.call:made=top_pair`."""

    street: str
    facing: str
    action: str
    chosen: Filters

    def __str__(self) -> str:
        rest = (f":{name}={str(value).lower()}" for name, values in self.chosen.items() for value in values)
        return f"{self.street}.{self.facing}.{self.action}{''.join(rest)}"

    @property
    def filters(self) -> Filters:
        return self.chosen.but(street=[self.street], facing=[self.facing], action=[self.action])


def path(text: str, lookups: "Lookups") -> list[Step]:
    if len(typed := words(text)) > _LONGEST_PATH:
        raise UsageError(f"A path can have {_LONGEST_PATH} steps at most.")
    return [_step(word, lookups) for word in typed]


def _step(word: str, lookups: "Lookups") -> Step:
    """The position faced may follow the action: `preflop.raise.call.BTN`."""
    head, *rest = word.split(":")
    parts = head.split(".")
    given = filters.grouped(each.partition("=")[::2] for each in rest)
    are_known = all(name in OPTIONS and OPTIONS[name].traits & Trait.DECISION for name in given)
    if len(parts) not in (3, 4) or not are_known:
        raise UsageError(f"{word!r} is not a step of a path. Try preflop.raise.call, or the Study page.")
    street, facing, action, *versus = (
        chosen(part, choices, name)[0] for part, (name, choices) in zip(parts, _LEADING.items(), strict=False)
    )
    return Step(street, facing, action, filters.parse({"versus": versus} | given, lookups))
