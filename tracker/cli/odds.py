"""Commands that work out equity."""

from collections.abc import Callable
from typing import Annotated

import typer

from reports import wording
from tracker import locations
from tracker.cli import terminal
from tracker.cli.app import Call, FourColour, command
from tracker.cli.calc import Bet, Pot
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
    pot: Annotated[str | None, typer.Option(metavar="CHIPS", help="The pot before the bet.")] = None,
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

    def chance(value: float) -> str:
        return wording.odds_against(value) if ratio else wording.percent(value, 2)

    def show(_: Row) -> None:
        _show_equities(found, chance, four_colour)
        _show_outs(found, four_colour)
        _show_final_hands(found, chance)
        if found["rank"]:
            _show_starting_hand(found)

    call.give(found, show)


def _show_equities(found: Row, chance: Callable[[float], str], four_colour: bool) -> None:
    def line(player: Row) -> list[terminal.Cell]:
        hand = player["hand"]
        held = terminal.cards(hand, four_colour) if player["known"] else terminal.short(hand, 30)
        error = [] if found["exact"] else [f"{player['std_error']:.2f}"]
        return [held, *(chance(player[key]) for key in ("equity", "win", "tie")), *error]

    if found["board"]:
        made = f"   You have {found['made_hand']}." if found["made_hand"] else ""
        terminal.line("Board  ", terminal.cards(found["board"], four_colour), made)
    if nuts := [words for words, key in (("your hand", "nuts"), ("your low", "nut_low")) if found[key]]:
        terminal.line(f"NUTS: no holding beats {' or '.join(nuts)} on this board.", style="bold green")
    error = [] if found["exact"] else [">Std error"]
    terminal.table(["Hand", ">Equity", ">Win", ">Tie", *error], map(line, found["players"]))
    how = "Exact, over" if found["exact"] else "Sampled from"
    terminal.line(f"{how} {wording.count(found['trials'], 'deal')}.", style="dim")
    if price := found["pot_odds"]:
        terminal.line()
        terminal.paragraph(
            f"Pot odds {price['ratio']:.1f}:1, so you need {price['equity_needed']:.1f}% "
            f"(1 in {price['one_in']:.1f}). {_VERDICTS[price['verdict']]} This assumes no more betting.",
            "bold",
        )


def _show_outs(found: Row, four_colour: bool) -> None:
    is_behind = found["ahead"] is False
    if is_behind:
        terminal.line()
        if winning := found["winning_outs"]:
            outs = wording.count(winning, "out puts", "outs put")
            listed = terminal.cards(found["winning_cards"]) if winning < 16 else ""
            terminal.line(f"{outs} you ahead of the known hands: ", listed, style="bold")
        else:
            terminal.line("No next card puts you ahead of the known hands.", style="bold")
    if found["out_cards"]:
        heading = f"{found['outs']} {'improve you' if is_behind else 'outs'}, to"
        lines = (
            [row["hand"], str(row["count"]), terminal.cards(row["cards"], four_colour)]
            for row in found["out_cards"]
        )
        terminal.line()
        terminal.table([heading, ">#", "Cards"], lines)


def _show_final_hands(found: Row, chance: Callable[[float], str]) -> None:
    rows = [row for row in found["hand_odds"] if row["player"] or row["opponents"]]
    lines = ([row["hand"], chance(row["player"]), chance(row["opponents"])] for row in rows)
    terminal.line()
    terminal.table(["Final hand", ">You", ">Best opponent"], lines)


def _show_starting_hand(found: Row) -> None:
    def line(row: Row) -> list[terminal.Cell]:
        interval = f"{row['low']:+.2f} to {row['high']:+.2f}"
        return [row["position"], terminal.rate(row["ev"], 2), interval, f"{row['holdings']:,}", row["source"]]

    rank = f"rank {found['rank']} of 169, top {found['top_percent']:.1f}%"
    terminal.line()
    terminal.line(f"{found['starting_hand']}: Sklansky group {found['sklansky_group']}, {rank}", style="bold")
    headings = ["Position", ">EV in bb", ">95% interval", ">Sample", "From"]
    terminal.table(headings, map(line, found["ev_by_position"]))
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
        mark, style = {total: ("+", "bold green"), 0: ("-", "red")}.get(kept, ("~", "yellow"))
        return terminal.text(f"{mark}{hand:<5}", style)

    for row in ranges.GRID:
        terminal.line(*map(cell, row))
    terminal.line()
    terminal.line("+ continue   ~ some combinations   - fold   · not in the range")
    if partly := [f"{hand} {kept}/{total}" for hand, (kept, total) in counts.items() if 0 < kept < total]:
        terminal.paragraph(f"In part: {', '.join(partly)}.")
    terminal.paragraph(calculators.NOTES["mdf"], "dim")
