"""Stats as terminal tables: one player's in full, or a row for each of many."""

from collections.abc import Sequence

from rich.text import Text

from reports import wording
from tracker import definitions, profiles
from tracker.analysis.uncertainty import margin_per_100
from tracker.cli import terminal
from tracker.cli.output import Row
from tracker.settings import Settings

_COLUMNS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet_plus": "3Bet+",
    "af": "AF",
    "cbet": "Cbet",
    "wtsd": "WTSD",
}


def _labels(row: Row) -> dict[str, str]:
    """Of every stat in the row; the user's own go by their names."""
    names = (column.removesuffix("_chances") for column in row if column.endswith("_chances"))
    return {name: definitions.stats()[name].label if name in definitions.stats() else name for name in names}


def _is_thin(row: Row, stat: str, settings: Settings) -> bool:
    return bool(row[f"{stat}_chances" if f"{stat}_chances" in row else "hands"] < settings.hud.thin_sample)


def value(row: Row, stat: str, settings: Settings, digits: int = 0) -> Text:
    """Coloured by what it says of the player, unless its sample is thin."""
    words = wording.number(row[stat], digits + (stat == "af"))
    if _is_thin(row, stat, settings):
        return terminal.text(words and f"{words}?", "dim")
    found = profiles.verdict(stat, row[stat], settings.profiles)
    return terminal.text(words, terminal.TONES[found.tone] if found else "")


def name_with_icon(row: Row) -> Text:
    return Text.assemble(f"{profiles.ICONS[row['profile']]} ", terminal.short(row["player"], 16))


def game_of(row: Row) -> str:
    return f"{row['site']}, {wording.money_kind(row['kind'], row['currency'])}, {wording.game(row['game'])}"


def show_heading(row: Row) -> None:
    terminal.line(terminal.text(row["player"], "bold"), f"  {game_of(row)}")


def show_card(row: Row, settings: Settings, wide: bool) -> None:
    def word(stat: str) -> str:
        found = profiles.verdict(stat, row[stat], settings.profiles)
        return found.word if found and not _is_thin(row, stat, settings) else ""

    show_heading(row)
    margin = margin_per_100(row["std_dev"], row["hands"])
    terminal.line(f"{profiles.ICONS[row['profile']]} {row['profile']}, {wording.count(row['hands'], 'hand')}")
    net, rate = terminal.net(row["net"], row["currency"]), terminal.rate(row["bb_per_100"])
    terminal.line("Net ", net, ", ", rate, " bb/100", f" ± {margin:,.1f}" if margin else "")
    if row["joins_scopes"]:
        terminal.paragraph(
            "This joins several scopes. `tracker scopes` lists them; --scope picks one.", "dim"
        )
    lines: list[Sequence[terminal.Cell]] = []
    for name, label in _labels(row).items():
        if not wide and name in definitions.stats() and name not in definitions.MAIN_STATS:
            continue
        taken, chances, low, high, estimate, pool = (
            row[f"{name}_{part}"] for part in ("taken", "chances", "low", "high", "estimate", "pool")
        )
        lines.append(
            [
                label,
                value(row, name, settings, 1),
                f"{taken:,}/{chances:,}",
                f"{low:.0f}-{high:.0f}" if chances else "",
                wording.number(estimate),
                wording.number(pool),
                word(name),
            ]
        )
    wagers, calls = row["bets_raises"], row["calls"]
    lines.append(["AF", value(row, "af", settings, 1), f"{wagers:,}/{calls:,}", "", "", "", word("af")])
    if wide:
        sample = f"{wagers:,}/{wagers + calls + row['folds']:,}"
        lines.append(["AFq", value(row, "afq", settings, 1), sample, "", "", "", ""])
    headers = ["", ">%", ">Sample", ">95%", ">Estimate", ">Pool", ""]
    kept = [n for n in range(len(headers)) if any(str(cells[n]) for cells in lines)]
    terminal.table([headers[n] for n in kept], ([cells[n] for n in kept] for cells in lines))
    if any(row[f"{name}_pool"] is not None for name in definitions.MAIN_STATS):
        terminal.paragraph(f"The pool is {wording.scope(row['scope'])}, {row['table_class']}.", "dim")


def show_rows(rows: Sequence[Row], label: str, settings: Settings, wide: bool) -> None:
    others = {
        name: label
        for name, label in _labels(rows[0]).items()
        if name not in _COLUMNS and (wide or name not in definitions.stats())
    }
    columns = _COLUMNS | others
    terminal.table(
        [label, ">Hands", *(f">{heading}" for heading in columns.values()), ">Net", ">bb/100"],
        (
            [
                (r["group"] or "unknown") if "group" in r else name_with_icon(r),
                f"{r['hands']:,}",
                *(value(r, name, settings) for name in columns),
                terminal.net(r["net"], r["currency"]),
                terminal.rate(r["bb_per_100"], 0),
            ]
            for r in rows
        ),
    )


def show_key(rows: Sequence[Row]) -> None:
    shown = {row["profile"] for row in rows}
    # Unbreakable spaces keep each icon beside its name.
    keys = (f"{icon} {name}".replace(" ", "\xa0") for name, icon in profiles.ICONS.items() if name in shown)
    terminal.paragraph("  ".join(keys), "dim")
