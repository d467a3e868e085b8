"""`tracker calc` for tournaments: ICM, deals, and push or fold."""

from typing import Annotated

import typer

from reports import wording
from tracker import amounts
from tracker.cli import terminal
from tracker.cli.app import Call, command
from tracker.cli.calc import calc
from tracker.cli.numbers import number
from tracker.cli.output import Row
from tracker.risk.uncertainty import Z95

Stacks = Annotated[str, typer.Option(metavar="CHIPS,...", help="Of everyone who is left.")]
Payouts = Annotated[str, typer.Option(metavar="PRIZE,...", help="From first place down.")]
_ICM = "ICM knows only the stacks: not the blinds, the seats or anyone's skill."


@command(None, "calc icm --stacks 5000,3000,2000 --payouts 50,30,20", name="icm", group=calc)
def icm_equities(call: Call, stacks: Stacks, payouts: Payouts) -> None:
    """What each stack is worth in prizes, and the bubble factors."""
    from tracker.odds import icm

    def show(found: Row) -> None:
        columns = {
            ">Player": [str(at + 1) for at in range(len(found["stacks"]))],
            ">Stack": [wording.cell(chips) for chips in found["stacks"]],
            ">Chips %": [f"{share:.1f}" for share in found["chip_shares"]],
            ">Equity": [f"{equity:,.2f}" for equity in found["equities"]],
        }
        if found["std_errors"]:
            columns[">±95%"] = [f"{Z95 * error:,.3f}" for error in found["std_errors"]]
        terminal.table(list(columns), zip(*columns.values(), strict=True))
        if factors := found["bubble_factors"]:
            terminal.paragraph("\nBubble factors: what losing an all-in costs, over what winning it gains.")
            terminal.table(
                [">Player", *(f">vs {at + 1}" for at in range(len(factors)))],
                ([str(at + 1), *(wording.number(each, 2) for each in row)] for at, row in enumerate(factors)),
            )
        if found["prizes_left_out"]:
            terminal.paragraph(
                f"\nThere are more prizes than the {len(found['stacks'])} players, so the last are taken as paid."
            )
        terminal.paragraph(f"\n{'Exact' if found['exact'] else 'Sampled'}. {_ICM}", "dim")

    call.give(icm.calculate(amounts.numbers(stacks, "stacks"), amounts.prizes(payouts)), show)


@command(None, "calc deal --stacks 5000,3000,2000 --payouts 500,300,200 --leave 50", group=calc)
def deal(
    call: Call,
    stacks: Stacks,
    payouts: Payouts,
    leave: Annotated[float, number(amounts.MONEY, "Taken from first place, and played for.")] = 0,
) -> None:
    """Share the prizes that are left, by ICM or by chips."""
    from tracker.odds import icm

    def show(found: Row) -> None:
        rows = zip(found["stacks"], found["icm"], found["chip_chop"], strict=True)
        terminal.table(
            [">Player", ">Stack", ">By ICM", ">Chip chop"],
            (
                [str(at), wording.cell(chips), f"{fair:,.2f}", f"{chop:,.2f}"]
                for at, (chips, fair, chop) in enumerate(rows, 1)
            ),
        )
        chop = (
            "A chip chop pays each the lowest prize and shares the rest by chips, which favours big stacks."
        )
        left = f"The winner also gets {leave:,.2f}. " if leave else ""
        terminal.paragraph(f"\n{chop} {left}{_ICM}", "dim")

    call.give(icm.deal(amounts.numbers(stacks, "stacks"), amounts.prizes(payouts), leave), show)


@command(None, "calc push-fold --stacks 10,8,12 --ante 0.125", name="push-fold", group=calc)
def push_fold(
    call: Call,
    stacks: Annotated[
        str, typer.Option(metavar="BB,...", help="Before posting, in order of action: the blinds come last.")
    ],
    ante: Annotated[float, number(amounts.FEW_BIG_BLINDS, "What each player pays.")] = 0,
    bb_ante: Annotated[float, number(amounts.FEW_BIG_BLINDS, "An ante that only the big blind pays.")] = 0,
    payouts: Annotated[
        str, typer.Option(metavar="PRIZE,...", help="To solve by ICM, and not in chips.")
    ] = "",
) -> None:
    """Which hands to shove and call with, in equilibrium."""
    from tracker.odds import push_fold_charts

    def show(found: Row) -> None:
        for spot in found["spots"]:
            does = f"calls {' and '.join(spot['against'])} with" if spot["against"] else "shoves"
            terminal.line(f"{spot['position']} {does} {spot['percent']:.1f}%", style="bold")
            terminal.paragraph(spot["range"].replace(",", ", ") or "nothing", indent="  ")
        terminal.paragraph(
            f"\nSolved {'by ICM' if payouts else 'in chips'}; exploitable by {found['exploitability']:.4f} bb a hand. "
            + found["simplifies"],
            "dim",
        )

    prizes = amounts.prizes(payouts) if payouts else ()
    depths = amounts.numbers(stacks, "stacks", amounts.FEW_BIG_BLINDS)
    call.give(push_fold_charts.calculate(depths, ante, bb_ante, prizes), show)
