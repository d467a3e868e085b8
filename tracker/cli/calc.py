"""`tracker calc`: table arithmetic."""

from typing import Annotated

import typer

from reports.calculations import describe
from tracker.amounts import BIG_BLINDS, CHIPS, COUNT, FEW_BIG_BLINDS, PERCENT
from tracker.cli import terminal
from tracker.cli.app import Call, app, command
from tracker.cli.numbers import number
from tracker.odds import calculators
from tracker.odds.calculators import Figures
from tracker.risk import ruin as ruin_formulas

Pot = Annotated[str, typer.Option(metavar="CHIPS", help="The pot before the bet.")]
Bet = Annotated[str, typer.Option(metavar="CHIPS", help="Chips (33), or a share of the pot (50%).")]

calc = typer.Typer(
    no_args_is_help=True,
    help="Pot odds, MDF, bluffs, outs, ruin, M, ICM, and push or fold.",
    epilog="Example: tracker calc mdf --pot 100 --bet 50",
)
app.add_typer(calc, name="calc", rich_help_panel="Odds")


def _give(call: Call, name: str, figures: Figures) -> None:
    def show(_: Figures) -> None:
        terminal.pairs(describe(figures))
        terminal.paragraph(f"\n{calculators.NOTES[name]}", "dim")

    call.give(figures, show)


@command(None, "calc pot-odds --pot 100 --bet 33", name="pot-odds", group=calc)
def pot_odds(call: Call, pot: Pot, bet: Bet) -> None:
    """The equity needed to call."""
    _give(call, "pot-odds", calculators.pot_odds(pot, bet))


@command(None, "calc mdf --pot 100 --bet 50%", group=calc)
def mdf(call: Call, pot: Pot, bet: Bet) -> None:
    """How often to continue, so that bluffs cannot profit."""
    _give(call, "mdf", calculators.mdf(pot, bet))


@command(None, "calc bluff --pot 10 --bet 7 --fold 45", group=calc)
def bluff(
    call: Call,
    pot: Pot,
    bet: Bet,
    fold: Annotated[float, number(PERCENT, "How often they fold.")],
) -> None:
    """What a pure bluff earns."""
    _give(call, "bluff", calculators.bluff(pot, bet, fold))


@command(None, "calc outs 9", group=calc)
def outs(
    call: Call,
    count: Annotated[int, typer.Argument(metavar="N", help="The number of outs.")],
    turn: Annotated[bool, typer.Option("--turn", help="On the turn, with one card to come.")] = False,
) -> None:
    """The chance of hitting a draw."""
    _give(call, "outs", calculators.outs(count, turn=turn))


@command(None, "calc ruin --win-rate 3 --std-dev 90 --bankroll 3000", group=calc)
def ruin(
    call: Call,
    win_rate: Annotated[float, number(FEW_BIG_BLINDS, "In bb/100.")],
    std_dev: Annotated[float, number(FEW_BIG_BLINDS, "In bb/100.")],
    bankroll: Annotated[float, number(BIG_BLINDS, "In big blinds; `tracker bankroll` takes money.")],
    hands: Annotated[
        float | None, number(COUNT, "Hands behind the win rate, to allow for its uncertainty.")
    ] = None,
    risk: Annotated[float, number(PERCENT, "The risk that you accept.")] = 5,
) -> None:
    """Risk of ruin from figures that you give."""
    sample = None if hands is None else int(hands)
    _give(call, "ruin", ruin_formulas.calculate(win_rate, std_dev, bankroll, sample, risk))


@command(None, "calc m --stack 4500 --small-blind 100 --big-blind 200 --ante 25 --players 6", group=calc)
def m(
    call: Call,
    stack: Annotated[float, number(CHIPS)],
    small_blind: Annotated[float, number(CHIPS)],
    big_blind: Annotated[float, number(CHIPS)],
    ante: Annotated[float, number(CHIPS, "What each player pays.")] = 0,
    players: Annotated[int, typer.Option(metavar="N", help="Dealt in.")] = 9,
) -> None:
    """A tournament stack's M and its zone."""
    _give(call, "m", calculators.m_ratio(stack, small_blind, big_blind, ante, players))
