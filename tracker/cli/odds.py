"""Commands that work out equity."""

from typing import Annotated

import typer

from reports import wording
from tracker import locations
from tracker.amounts import CHIPS
from tracker.cli import terminal
from tracker.cli.app import Call, FourColour, command
from tracker.cli.calc import Bet, Pot
from tracker.cli.numbers import number
from tracker.cli.output import Row
from tracker.odds import calculators, ranges
from tracker.odds.starting_hands import Value

Board = Annotated[str, typer.Option(metavar="CARDS", help="Three to five cards, such as Kd7s2c.")]
_VERDICTS = {
    "call": "Call: your equity is above that.",
    "fold": "Fold: your equity is below that.",
    "close": "Too close to call.",
}


@command("Odds", "odds AhKh QQ+,AKs --board Qh7h2c")
def odds(
    call: Call,
    hands: Annotated[
        list[str],
        typer.Argument(metavar="HAND_OR_RANGE", help="Yours first: AhKh, 'ah kh', QQ+,AKs, 15% or random."),
    ],
    board: Board = "",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Players in all; the rest hold random cards.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="TEXT", help="holdem, shortdeck, omaha or omaha_hilo.")
    ] = None,
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that are out of play.")] = "",
    pot: Annotated[float | None, number(CHIPS, "The pot before the bet.")] = None,
    bet: Annotated[str | None, typer.Option(metavar="CHIPS", help="The bet faced: 33, or 50%.")] = None,
    samples: Annotated[
        int | None, typer.Option(metavar="N", help="Sample this many deals, even if exact is quick.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For sampling.")] = 0,
    ratio: Annotated[bool, typer.Option("--ratio", help="Show odds against (3:1), not percentages.")] = False,
    four_colour: FourColour = True,
) -> None:
    """Equity, outs, the nuts and pot odds for a hand."""
    from tracker.odds import advice

    def own_values(hand: str) -> list[Value]:
        has_hands = any(locations.database_folder(call.folder).glob("data/hands/*"))
        return call.db.starting_hand_values(hand) if has_hands else []

    found = advice.odds(
        hands,
        board,
        players=players,
        game=game,
        dead=dead,
        pot=pot,
        bet=bet,
        samples=samples,
        seed=seed,
        own_values=own_values,
    )
    call.give(found, lambda _: _show_odds(found, ratio, four_colour))


def _show_odds(found: Row, ratio: bool, four_colour: bool) -> None:
    def chance(value: float) -> str:
        return wording.odds_against(value) if ratio else wording.percent(value, 2)

    def held(player: Row) -> terminal.Cell:
        return (
            terminal.cards(player["hand"], four_colour)
            if player["known"]
            else terminal.short(player["hand"], 30)
        )

    if found["board"]:
        terminal.line(
            "Board  ",
            terminal.cards(found["board"], four_colour),
            f"   You have {found['made_hand']}." if found["made_hand"] else "",
        )
    if found["nuts"] or found["nut_low"]:
        terminal.line(
            "NUTS: no holding beats your "
            + " or your ".join(w for w, on in (("hand", found["nuts"]), ("low", found["nut_low"])) if on)
            + " on this board.",
            style="bold green",
        )
    terminal.table(
        ["Hand", ">Equity", ">Win", ">Tie", *([] if found["exact"] else [">Std error"])],
        (
            [
                held(p),
                *(chance(p[key]) for key in ("equity", "win", "tie")),
                *([] if found["exact"] else [f"{p['std_error']:.2f}"]),
            ]
            for p in found["players"]
        ),
    )
    terminal.line(
        f"{'Exact, over' if found['exact'] else 'Sampled from'} {wording.count(found['trials'], 'deal')}.",
        style="dim",
    )
    if price := found["pot_odds"]:
        terminal.line()
        terminal.paragraph(
            f"Pot odds {price['ratio']:.1f}:1, so you need {price['equity_needed']:.1f}% "
            f"(1 in {price['one_in']:.1f}). {_VERDICTS[price['verdict']]} This assumes no more betting.",
            "bold",
        )
    if found["ahead"] is False:
        terminal.line()
        outs = f"{found['winning_outs']} outs put" if found["winning_outs"] != 1 else "1 out puts"
        words = (
            f"{outs} you ahead of the known hands: "
            if found["winning_outs"]
            else "No next card puts you ahead of the known hands."
        )
        terminal.line(
            words, terminal.cards(found["winning_cards"]) if found["winning_outs"] < 16 else "", style="bold"
        )
    if found["out_cards"]:
        terminal.line()
        terminal.table(
            [f"{found['outs']} {'improve you' if found['ahead'] is False else 'outs'}, to", ">#", "Cards"],
            (
                [o["hand"], str(o["count"]), terminal.cards(o["cards"], four_colour)]
                for o in found["out_cards"]
            ),
        )
    terminal.line()
    terminal.table(
        ["Final hand", ">You", ">Best opponent"],
        (
            [h["hand"], chance(h["player"]), chance(h["opponents"])]
            for h in found["hand_odds"]
            if h["player"] or h["opponents"]
        ),
    )
    if found["rank"]:
        terminal.line()
        terminal.line(
            f"{found['starting_hand']}: Sklansky group {found['sklansky_group']}, "
            f"rank {found['rank']} of 169, top {found['top_percent']:.1f}%",
            style="bold",
        )
        terminal.table(
            ["Position", ">EV in bb", ">95% interval", ">Sample", "From"],
            (
                [
                    v["position"],
                    terminal.rate(v["ev"], 2),
                    f"{v['low']:+.2f} to {v['high']:+.2f}",
                    f"{v['holdings']:,}",
                    v["source"],
                ]
                for v in found["ev_by_position"]
            ),
        )
        terminal.paragraph(
            "Built-in values are smoothed means of six-handed no-limit Bovada hands of 2019.", "dim"
        )


@command("Odds", 'defend "22+,A2s+,KTs+,ATo+" --board Kd7s2c --pot 100 --bet 50')
def defend(
    call: Call,
    hands: Annotated[str, typer.Argument(metavar="RANGE", help="Your hold'em range.")],
    board: Board,
    pot: Pot,
    bet: Bet,
    against: Annotated[str, typer.Option(metavar="RANGE", help="The bettor's range.")] = "any",
    dead: Annotated[str, typer.Option(metavar="CARDS", help="Cards that are out of play.")] = "",
    game: Annotated[str, typer.Option(metavar="GAME", help="holdem or shortdeck.")] = "holdem",
) -> None:
    """Which combinations to continue with against a bet."""
    from tracker.odds import defence

    call.give(defence.defend(hands, board, pot, bet, against, dead=dead, game=game), _show_defence)


def _show_defence(found: Row) -> None:
    terminal.paragraph(
        f"MDF is {found['mdf']:.1f}%: continue with {found['defend']} of {found['combinations']} "
        f"combinations, down to {found['weakest_equity']:.1f}% equity.\n",
        "bold",
    )
    counts = {row["hand"]: (row["defend"], row["combinations"]) for row in found["hands"]}

    def cell(hand: str) -> terminal.Cell:
        kept, total = counts.get(hand, (0, 0))
        if not total:
            return terminal.text(" ·    ", "dim")
        mark, style = ("+", "bold green") if kept == total else ("~", "yellow") if kept else ("-", "red")
        return terminal.text(f"{mark}{hand:<5}", style)

    for row in ranges.GRID:
        terminal.line(*map(cell, row))
    terminal.line()
    terminal.line("+ continue   ~ some combinations   - fold   · not in the range")
    if partly := [f"{hand} {kept}/{total}" for hand, (kept, total) in counts.items() if 0 < kept < total]:
        terminal.paragraph(f"In part: {', '.join(partly)}.")
    terminal.paragraph(calculators.NOTES["mdf"], "dim")
