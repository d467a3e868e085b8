"""The parts of a report on one kind of money: winnings, sessions, positions, starting hands and luck."""

import calendar
from collections.abc import Sequence
from functools import cache

from reports import wording
from reports.blocks import (
    Blocks,
    Cell,
    Chart,
    Grid,
    Link,
    Para,
    Section,
    Square,
    Table,
    Tabs,
    Text,
    Tile,
    Tiles,
    count,
    net,
    pair,
    quiet,
    rate,
)  # fmt: skip
from reports.figures import play, results
from tracker.answers import hands, sessions, stats
from tracker.answers.answer import Row, link
from tracker.odds.ranges import GRID
from tracker.risk.uncertainty import Z95, margin_per_100
from tracker.selection.population import Population
from tracker.selection.values import POSITIONS

TREND_STATS = ("vpip", "pfr", "three_bet_plus")
_THIN = 10  # holdings, below which a square is dimmed
_MOST_MONTHS = 6


def by_money(population: Population) -> list[tuple[Population, Row]]:
    """Each kind of money's hands, with its headline figures."""
    rows = population.run("totals").to_dicts()
    return [(population.within(scope=row["scopes"]) if rows[1:] else population, row) for row in rows]


def headline(population: Population, played: Row) -> Tiles:
    currency, size = played["currency"], played["hands"]
    margin, adjusted_margin = (margin_per_100(played[key], size) for key in ("std_dev", "adjusted_std_dev"))
    likely = [wording.number(played["bb_per_100"] + side * (margin or 0), 1, signed=True) for side in (-1, 1)]
    fair = wording.money(played["adjusted_net"], currency, signed=True)
    rake = wording.money(played["rake_paid"], currency)
    first = Tile("Net", net(played["net"], currency), f"all-in EV {fair}; rake {rake}")
    if played["kind"] == "tournament":
        first = Tile(
            "Chips, which are not money", f"{played['total_bb']:+,.0f} bb", f"{played['net']:+,.0f} chips"
        )
    days = (
        wording.when(played[key], population.settings.zone, "%d %b %Y") for key in ("first_at", "last_at")
    )
    return Tiles(
        [
            first,
            Tile("Hands", count(size, link("/hands", population)), " to ".join(dict.fromkeys(days))),
            Tile(
                "bb/100",
                rate(played["bb_per_100"]),
                f"likely {' to '.join(likely)}" if margin else "too few hands to tell",
            ),
            Tile(
                "All-in EV bb/100",
                rate(played["adjusted_bb_per_100"]),
                f"±{adjusted_margin:.1f} at 95%" if adjusted_margin else "",
            ),
        ]
    )


def winnings(population: Population, played: Row) -> Section:
    each = cache(lambda: population.run("results", stats=["vpip"]))
    currency = played["currency"]
    # Tournament chips lose their worth as the blinds rise, so big blinds come first there.
    units = ["bb", currency] if played["kind"] == "tournament" else [currency, "bb"]

    def chart(unit: str) -> Chart:
        return Chart(lambda: results.winnings(each(), unit), is_tall=True)

    shown, hidden = (
        wording.money(played[key], currency, signed=True) for key in ("showdown_net", "non_showdown_net")
    )
    words = f"At showdown {shown}, without {hidden}. {wording.count(played['all_ins'], 'all-in')} adjusted by equity."
    if unadjusted := played["all_ins_unadjusted"]:
        words += f" {unadjusted:,} could not be: unknown cards, your own cash-out, or two boards."
    return Section("Winnings", [Tabs({unit: [chart(unit)] for unit in units}), quiet(words)])


def luck_in_words(played: Row) -> str:
    if not played["all_ins"]:
        return "There was no all-in before the river to measure it by."
    gap = played["total_bb"] - played["adjusted_bb"]
    return (
        f"In {wording.count(played['all_ins'], 'all-in')} before the river, the cards gave "
        f"{abs(gap):,.0f} bb {'more' if gap >= 0 else 'less'} than expected."
    )


def luck(population: Population, played: Row) -> Section | None:
    if played["all_ins"] < 2:
        return None
    only = quiet("That is one kind of luck: coolers and missed draws with money behind are not in it.")
    chart = Chart(lambda: results.luck(population.run("all_ins")))
    return Section("All-in luck", [Para(luck_in_words(played)), only, chart])


def _months(population: Population, currency: str | None) -> Blocks:
    """The last months played. Without a currency, amounts are in bb."""
    won = {
        row["day"]: (float(row["net" if currency else "net_bb"]), row["hands"])
        for row in population.run("days").to_dicts()
    }
    shown = sorted({(day.year, day.month) for day in won})[-_MOST_MONTHS:] if len(won) > 1 else []
    amounts = [abs(amount) for day, (amount, _) in won.items() if (day.year, day.month) in shown]
    largest = max(amounts, default=0) or 1
    for year, month in shown:
        squares = []
        for day in calendar.Calendar().itermonthdates(year, month):
            if day.month != month or day not in won:
                squares.append(Square(str(day.day) if day.month == month else "", is_thin=True))
                continue
            amount, size = won[day]
            exact = wording.money(amount, currency, signed=True) if currency else f"{amount:+,.0f} bb"
            short = wording.number(amount, 1 if abs(amount) < 10 else 0, signed=True)
            if abs(amount) >= 10_000:
                short = f"{amount / 1000:+.0f}k"
            shade = (abs(amount) / largest) ** 0.5 * (1 if amount >= 0 else -1)
            tip = f"{day}: {exact} in {wording.count(size, 'hand')}"
            squares.append(
                Square(str(day.day), short, shade, tip, link=link("/hands", population, since=day, until=day))
            )
        yield Grid(squares, "month", f"{calendar.month_name[month]} {year} ({currency or 'bb'})")


def by_session(population: Population, played: Row) -> Section | None:
    if population.session or len(rows := population.run("sessions")) < 2:
        return None
    currency = None if played["kind"] == "tournament" else played["currency"]
    bars = Chart(lambda: results.sessions(rows, currency or "bb"))
    latest = sessions.table(rows.head(6).to_dicts(), population)
    return Section("Sessions", [bars, latest, Section("", _months(population, currency), "thirds")])


def positions(population: Population, played: Row) -> Section:
    rows = [
        row | {"margin": margin_per_100(row["std_dev"], row["hands"])}
        for row in population.run("by_position").to_dicts()
    ]
    names = {"vpip": "VPIP", "pfr": "PFR", "three_bet_plus": "3Bet+?", "cbet": "C-bet?"}

    def line(row: Row) -> list[Cell]:
        there = link("/hands", population, position=row["position"])
        return [
            row["position"],
            count(int(row["hands"] or 0), there),
            net(row["net"], played["currency"]),
            rate(row["bb_per_100"], 0, row["margin"]),
            *(
                Text(wording.number(row[name]), link=Link("/hands", [*there.query, ("did", name)]))
                for name in names
            ),
        ]

    headings = ["Position", ">Hands", ">Net", ">bb/100", *(f">{label}" for label in names.values())]
    table = Table(headings, map(line, rows))
    blinds = quiet("Everyone loses in the blinds: folding every hand there costs 50 and 100 bb/100.")
    return Section("By position", [pair(Chart(lambda: results.by_position(rows)), table), blinds])


def trends(population: Population, names: Sequence[str]) -> Section:
    labels = {name: population.snapshot.stats[name].label for name in names}
    over_time = Chart(lambda: play.trend(population.run("results", stats=list(names)), labels), "Over time")
    within = Chart(
        lambda: play.through_session(population.run("through_session", stats=list(names)), labels),
        "Through a session",
    )
    return Section("", [pair(over_time, within)])


def starting_hands(population: Population) -> Section | None:
    rows = {
        (row["position"], row["starting_hand"]): row for row in population.run("starting_hands").to_dicts()
    }

    def squares(position: str, is_result: bool) -> list[Square]:
        found = []
        query = link(
            "/hands", population.in_any("cards"), game="holdem", position=position.removeprefix("All")
        ).query
        for hand in (hand for line in GRID for hand in line):
            if not (row := rows.get((position, hand))) or row["vpip"] is None:
                found.append(Square(hand, is_thin=True))
                continue
            ev, dealt = row["ev"], row["hands"]
            margin = f" ± {Z95 * row['std_dev'] / dealt**0.5:.2f}" if dealt >= 3 * _THIN else ""
            tip = f"{hand}: dealt {dealt:,}, played {row['vpip']:.0f}%, {ev:+.2f}{margin} bb a hand"
            value = (
                wording.number(ev, int(abs(ev) < 9.95), signed=True) if is_result else f"{row['vpip']:.0f}"
            )
            shade = ev / (abs(ev) + 2) if is_result else row["vpip"] / 100
            found.append(
                Square(hand, value, shade, tip, dealt < _THIN, Link("/hands", [*query, ("cards", hand)]))
            )
        return found

    seen = {position for position, _ in rows}
    panels = {
        each: [
            pair(
                Grid(squares(each, False), "often", "How often played (%)"),
                Grid(squares(each, True), "hands", "All-in EV a hand (bb)"),
            )
        ]
        for each in ("All", *POSITIONS)
        if each in seen
    }
    key = quiet(
        "Suited hands lie above the diagonal. Dim squares were dealt under ten times, and all are noisy."
    )
    return Section("Starting hands", [Tabs(panels), key]) if rows else None


def biggest_pots(population: Population) -> tuple[Section, list[int]]:
    rows = population.run("biggest_pots", limit=8).to_dicts()
    return Section("Biggest pots", [hands.table(rows, population)]), [row["hand_key"] for row in rows]


def m_zones(population: Population) -> Section:
    names = {"vpip": "VPIP", "pfr": "PFR", "steal": "Steal", "fold_to_steal": "Fold to steal?"}

    def line(row: Row) -> list[Cell]:
        there = link("/hands", population, where=f"m_zone = '{row['m_zone']}'")
        return [
            [Text("● ", row["m_zone"]), row["m_zone"]],
            count(int(row["hands"] or 0), there),
            rate(row["bb_per_100"], 0, margin_per_100(row["std_dev"], row["hands"])),
            *(stats.value(row, name, population, query=there.query) for name in names),
        ]

    chart = Chart(
        lambda: play.m_over_time(population.run("m_over_time", limit=5)), "In the longest tournaments", True
    )
    headings = ["Zone", ">Hands", ">All-in EV bb/100", *(f">{label}" for label in names.values())]
    return Section("M-zones", [chart, Table(headings, map(line, population.run("by_m_zone").to_dicts()))])
