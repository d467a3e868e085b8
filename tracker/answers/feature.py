"""How a feature is declared. Nothing heavy loads here, so that help is quick."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

if TYPE_CHECKING:
    from tracker.answers.answer import Answer


class Scopes(Enum):
    TOGETHER = auto()  # a listing: all that was selected
    EACH = auto()  # advice, worked out for each scope apart
    LEAD = auto()  # advice for the scope played most lately


class Ask(NamedTuple):
    """Annotates a parameter of a feature, which makes it an option, a field of the address and a keyword."""

    help: str  # empty if only a page uses it
    metavar: str = "TEXT"
    flag: str = ""  # if not its name; an argument of the command is "-"
    read: Callable[[str], Any] | None = None  # from text, unless it is text, a whole number or a switch
    changes: bool = False  # something stored, so a page takes it only from a form


def percent(help: str) -> Ask:
    from tracker import amounts

    return Ask(help, "PERCENT", read=lambda text: float(amounts.percentage(text)))


class Parameter(NamedTuple):
    declared: inspect.Parameter
    type: Any
    ask: Ask

    @property
    def flag(self) -> str:
        return self.ask.flag or f"--{self.declared.name.replace('_', '-')}"


class Feature(NamedTuple):
    function: str  # module.name
    panel: str = ""  # of the help; without one there is no command
    help: str = ""
    example: str = ""
    page: str = ""
    title: str = ""
    scopes: Scopes = Scopes.TOGETHER
    page_leads: bool = False  # a listing whose page keeps to one scope
    rows: int = 25  # that a terminal shows unless told
    is_filtered: bool = True
    is_paged: bool = False  # its page lists its rows, so many at a time
    takes_forms: bool = False  # it has a parameter that `changes` something
    saves_page: bool = False  # its command can write its page as a file

    @property
    def heading(self) -> str:
        return self.title or self.name.capitalize()

    @property
    def name(self) -> str:
        return self.function.partition(".")[2]

    def load(self) -> Callable[..., "Answer"]:
        module = import_module(f"tracker.answers.{self.function.partition('.')[0]}")
        found: Callable[..., Answer] = getattr(module, self.name)
        return found

    def by_position(self, given: Sequence[Any]) -> dict[str, Any]:
        """A list takes all that are left."""
        found, left = {}, list(given)
        for declared, kind, _ in self.parameters():
            if left and declared.kind is declared.POSITIONAL_OR_KEYWORD:
                is_list = list[str] in get_args(kind)
                found[declared.name], left = (left, []) if is_list else (left[0], left[1:])
        if left:
            raise TypeError(f"{self.name}() takes the rest of its arguments by name")
        return found

    def take_options(self, named: dict[str, Any]) -> dict[str, Any]:
        """Takes its own out of these keywords, which leaves the filters."""
        names = [each.declared.name for each in self.parameters()]
        return {name: named.pop(name) for name in names if name in named}

    def parameters(self) -> Iterator[Parameter]:
        for each in inspect.signature(self.load()).parameters.values():
            if (parts := get_args(each.annotation)) and isinstance(parts[-1], Ask):
                yield Parameter(each, parts[0], parts[-1])
