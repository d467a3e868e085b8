"""Options that take a number, read as the app and the settings read theirs."""

from typing import Any

import typer

from tracker import amounts
from tracker.errors import UsageError

_METAVARS = {
    amounts.CHIPS: "CHIPS",
    amounts.MONEY: "AMOUNT",
    amounts.COUNT: "N",
    amounts.BIG_BLINDS: "BB",
    amounts.FEW_BIG_BLINDS: "BB",
    amounts.PERCENT: "PERCENT",
}


def number(measure: amounts.Measure, about: str | None = None) -> Any:
    """As in `risk: Annotated[float, number(PERCENT, "The risk that you accept.")] = 5`."""

    def read(typed: str | float) -> float:
        try:
            return amounts.number(typed, "value", measure) if isinstance(typed, str) else float(typed)
        except UsageError as error:
            raise typer.BadParameter(str(error)) from None

    return typer.Option(parser=read, metavar=_METAVARS[measure], help=about)
