"""Is the bankroll enough? It picks the play to judge by, and the money to start from."""

import contextlib
import re
from dataclasses import replace
from typing import Annotated

import polars as pl

from reports import wording
from reports.blocks import Blocks, Button, Chart, Field, Form, Para, Section, pair, quiet
from reports.figures import risk as risk_figures
from tracker import amounts
from tracker.answers import bankroll_words, games, ledger, planning, tournament_results
from tracker.answers.answer import Answer, Row
from tracker.answers.feature import Ask, percent
from tracker.errors import UsageError
from tracker.odds.calculators import require
from tracker.risk import outlooks
from tracker.risk.outlooks import BUY_INS, FIGURES, Outlook
from tracker.risk.verdicts import BUY_IN_BB
from tracker.selection import caveats, scopes
from tracker.selection.lookups import is_of_results
from tracker.selection.population import Population
from tracker.selection.scopes import Scope

CASH_BANKROLL, CASH_HORIZON = 3_000, 100_000  # bb, and hands
TOURNAMENT_BANKROLL, TOURNAMENT_HORIZON = 100, 1_000
_UNITS = {"": "bb", "BB": "bb", "BBS": "bb", "BIG BLINDS": "bb", "BI": BUY_INS, "PLAY": "play"}
Amount = Annotated[str | None, Ask("Such as 3000bb, 500USD or 100buyins.", "AMOUNT", "--bankroll")]


def read_bankroll(text: str) -> tuple[float, str]:
    """
    >>> read_bankroll("3000bb"), read_bankroll("€500"), read_bankroll("100 buy-ins")
    ((3000.0, 'bb'), (500.0, 'EUR'), (100.0, 'buy-ins'))
    """
    size, unit = amounts.read_amount(text) or (0, "")
    unit = BUY_INS if unit.startswith("BUY") else _UNITS.get(unit, unit)
    if size <= 0 or not re.fullmatch(f"[A-Z]{{3,4}}|bb|play|{BUY_INS}", unit):
        raise UsageError(f"{text!r} is not a bankroll. Try 3000bb, 500USD or 100buyins.")
    return float(size), unit


def _listed(population: Population) -> list[Scope]:
    """Those played most lately first, and real money before play money."""
    cash = [each for each in scopes.listed(population) if each.kind != "tournament"]
    found = cash + scopes.of_results(population)
    found.sort(key=lambda each: -(each.last_at.timestamp() if each.last_at else 0))
    return sorted(scopes.strays_last(found), key=lambda each: each.currency == "play")


def _is_alike(one: Scope, other: Scope) -> bool:
    return one.kind == other.kind and (one.currency == "play") == (other.currency == "play")


def _games(population: Population, unit: str) -> tuple[Population, list[Scope]]:
    """Those to judge by, and the others. A currency never chooses."""
    suited = _listed(population)
    named = population.filters["scope"]
    if unit == "bb":
        suited = [each for each in suited if each.kind != "results"]
    elif unit == BUY_INS:  # they suit cash games too, if there are no tournaments
        suited = [each for each in suited if each.kind == "results"] or suited
    chosen = suited[:1]
    within = suited[0].of(population) if suited else population
    if population.joins_scopes and suited:
        chosen = [each for each in suited if _is_alike(each, suited[0])]
        within = replace(population.within(scope=[each.scope for each in chosen]), scopes=tuple(chosen))
    elif suited and suited[0].kind == "results" and named and not is_of_results(named[0]):
        # The user named the scope of their hands, which may span formats.
        within = within.within(scope=named, tournament_format=chosen[0].scope.split("/")[2])
    # Joined games are converted, so that each weighs what it costs.
    if len({each.currency for each in chosen}) > 1 and not within.rates:
        within = within.within(in_currency=population.settings.currency or chosen[0].currency)
    picked = {each[:2] for each in chosen}
    return within, [each for each in _listed(population.in_any("scope")) if each[:2] not in picked]


def _money(asked: Population, chosen: Population, currency: str | None) -> ledger.Money:
    """Of the person who is judged, in the rooms that were named."""
    rooms = asked.filters["site"] or [each.site for each in chosen.scopes if "scope" in asked.filters]
    is_only_room = set(ledger.main_players(asked)) <= {*rooms, ledger.NO_ROOM}
    people = asked.people or [each.player for each in chosen.scopes]
    own = asked.all_play().within(
        player=people, site=() if is_only_room else rooms, until=asked.filters["until"]
    )
    found = ledger.of(own.within(in_currency=asked.filters["in_currency"]))
    typed = {line.currency for line in found.lines if line.is_typed}
    paid_in = {line.currency for line in found.lines if line.kind == "deposits"} or typed
    # Deposits in one currency and play in another make one balance only when converted.
    if paid_in and currency not in (*paid_in, None, "play"):
        with contextlib.suppress(UsageError):
            return ledger.of(own.within(in_currency=currency))
    return found


def _beside_balance(money: ledger.Money, currency: str) -> list[str]:
    others = sorted({line.currency for line in money.lines} - {currency})
    sums = [f"{ledger.totals(money.of(each))['balance']:,.2f} {each}" for each in others]
    apart = f"It leaves out {' and '.join(sums)}; a home currency in the settings adds that in."
    rooms = sorted({line.site for line in money.of(currency)} - {ledger.NO_ROOM})
    return [f"It covers {' and '.join(rooms)}." if rooms else "", money.conversion, apart if others else ""]


def _of_cash(
    chosen: Population, figures: Row, worth: float | None, money: ledger.Money, monthly: float | None
) -> Outlook:
    require("horizon", figures["horizon"], 1, 1e9)
    if not chosen.scopes:
        return Outlook(figures)
    first = chosen.scopes[0]
    figures |= {"kind": first.kind, "games": sorted({each.scope.split("/")[2] for each in chosen.scopes})}
    figures |= chosen.run("recent_blind", adjusted=figures["adjusted"]).row(0, named=True)
    if chosen.rates:  # blinds are stored as printed
        figures["big_blind"] *= float(chosen.rates.of(first.scope.rpartition("/")[2], first.site, None) or 1)
    figures["bankroll"] = worth / figures["big_blind"] if worth else figures["bankroll"]
    found = outlooks.cash(figures, chosen.run("results", stats=["vpip"]))
    if not found.futures:
        return found
    return outlooks.planned(found.figures | planning.plan(chosen, found.figures, money, monthly))


def _of_tournaments(
    chosen: Population, figures: Row, worth: float | None, money: ledger.Money, monthly: float | None
) -> Outlook:
    every = chosen.run("tournaments").filter(pl.col("currency").eq_missing(figures["currency"]))
    played = every.drop_nulls("profit").filter(pl.col("cost") > 0).reverse()
    figures |= planning.beside_tournaments(chosen, played, money, monthly)
    found = outlooks.tournaments(figures, played, worth, chosen.settings)
    left_out = caveats.tournaments_left_out(chosen)
    found.figures["is_fair_sample"] = not left_out
    if left_out:
        found.figures["verdict"] = "unknown"
    if unknown := every["profit"].null_count():
        left_out.append(f"Left out, with no known result: {unknown:,}. Those are often losses.")
    found.figures["left_out"] = " ".join([*left_out, *tournament_results.nameless(chosen, every)]) or None
    return found


def _converted(population: Population, amount: float, of: str, to: str | None, notes: list[str]) -> float:
    if not to or of == to:
        return amount
    rates = population.source.rates_to(to)
    if not (rate := rates.of(of, None, None)):
        raise UsageError(f"This play is in {to}, and there is no rate from {of} to that.")
    notes.append(f"{amount:,.2f} {of} is taken as {amount * float(rate):,.2f} {to}. {rates.note}")
    return amount * float(rate)


def outlook(
    asked: Population,
    typed: str | None,
    risk: float = 5,
    horizon: int | None = None,
    adjusted: bool = False,
    withdraw: str | None = None,
    *,
    knows_money: bool = True,
) -> tuple[Outlook, Population, list[Scope]]:
    """Without `knows_money`, nothing that the user has recorded shows in it."""
    require("accepted risk", risk, 0.01, 99)
    size, unit = read_bankroll(str(typed)) if typed else (0, "")
    wants_tournaments = asked.filters["kind"] == ("tournament",)
    if unit == "bb" and wants_tournaments:
        raise UsageError("A tournament bankroll is counted in buy-ins or money: try 100buyins or 500USD.")
    whole, aside = asked.one_person().whole_play()
    chosen, others = _games(whole, unit)
    is_cash = not (wants_tournaments or unit == BUY_INS)
    if chosen.scopes:
        is_cash = chosen.scopes[0].kind != "results"
    if not is_cash:
        chosen = chosen.whole_play(of_tournaments=True)[0]
        aside = asked.whole_play(of_tournaments=True)[1]
    currency = chosen.rates.target if chosen.rates else next((each.currency for each in chosen.scopes), None)
    money = _money(asked, chosen, currency)
    notes = [chosen.rates.note] if chosen.rates else []
    if not knows_money:
        money = money._replace(lines=[line for line in money.lines if not line.is_typed], not_counted="")

    source = "typed" if size else "default"
    worth = None
    monthly = None
    if size and unit not in ("bb", BUY_INS):
        worth = _converted(asked, size, unit, currency, notes)
    elif not size and currency:
        notes.append(money.not_counted)
        # Without a deposit, the balance began somewhere unknown.
        if any(line.kind == "deposits" for line in money.of(currency)):
            balance = float(ledger.totals(money.of(currency))["balance"])
            worth, source = (balance, "balance") if balance > 0 else (None, "no balance")
            notes += _beside_balance(money, currency)
    if withdraw:
        taken, taken_in = amounts.read_money(withdraw, currency or "USD", asked.settings.rates)
        monthly = _converted(asked, float(taken), taken_in, currency, notes)

    figures: Row = dict.fromkeys(FIGURES) | {"hands": 0, "accepted_risk": risk, "currency": currency}
    if is_cash:
        in_bb = size * BUY_IN_BB if unit == BUY_INS else size or CASH_BANKROLL
        figures |= {"unit": "bb", "horizon": horizon or CASH_HORIZON, "adjusted": adjusted}
        found = _of_cash(chosen, figures | {"bankroll": None if worth else in_bb}, worth, money, monthly)
    else:
        figures |= {"unit": BUY_INS, "horizon": horizon or TOURNAMENT_HORIZON}
        figures["bankroll"] = None if worth else size or TOURNAMENT_BANKROLL
        found = _of_tournaments(chosen, figures, worth, money, monthly)
    found.figures |= games.about(asked, chosen, others) | {
        "filters_left_aside": aside,
        "bankroll_source": source,
        "conversion": " ".join(filter(None, notes)),
    }
    found.figures["advice"] = bankroll_words.explain(found.figures)
    return found, chosen, others


def _charts(found: Outlook) -> Section | None:
    futures = found.futures
    if not (futures and bankroll_words.has_verdict(found.figures)):
        return None
    per, what = (BUY_IN_BB, "Hands") if found.figures["unit"] == "bb" else (1, "Tournaments")
    size = found.figures["bankroll"] / per
    curve = found.curve | {"bankroll": [each / per for each in found.curve["bankroll"]]}
    paths = futures.steps, futures.percentiles / per, futures.examples / per
    return pair(
        Chart(lambda: risk_figures.curve(curve, size, BUY_INS), "Risk against bankroll"),
        Chart(lambda: risk_figures.fan(*paths, size, BUY_INS, what), "Simulated futures"),
    )


def shown(found: Outlook, *, names_games: bool = True) -> Blocks:
    """One verdict, what it rests on, and its workings folded away."""
    verdict, *workings = bankroll_words.reasoning(found.figures)
    yield Para(verdict, "answer")
    yield quiet(bankroll_words.basis(found.figures, names_games=names_games))
    if workings:
        yield Section("The workings", [*map(Para, workings), _charts(found)], "folded")


def bankroll(
    population: Population,
    bankroll: Amount = None,
    *,
    risk: Annotated[float, percent("The risk of ruin that you accept.")] = 5,
    horizon: Annotated[int | None, Ask("Hands (100,000) or tournaments (1,000) to look ahead.", "N")] = None,
    adjusted: Annotated[bool, Ask("Use all-in adjusted results.")] = False,
    withdraw: Annotated[
        str | None, Ask("Taken out each month, such as 50EUR; else as so far.", "AMOUNT")
    ] = None,
) -> Answer:
    found, chosen, others = outlook(population, bankroll, risk, horizon, adjusted, withdraw)
    fields = [
        Field("bankroll", "Your bankroll", str(bankroll or ""), "€500 or 30 buy-ins"),
        Field("withdraw", "Withdrawn each month", withdraw or "", "as so far"),
        Field("risk", "Accepted risk (%)", wording.cell(float(risk))),
    ]
    form = Form("/bankroll", population.filters.pairs(), fields, [Button("Work it out")])
    notes = [] if chosen.scopes else [caveats.why_empty(population) or ""]

    def show(_: list[Row]) -> Blocks:
        return [form, Section("", shown(found, names_games=False))]

    return Answer(
        chosen.unconverted(), pl.DataFrame([found.figures]), show, notes, is_one=True, others=others
    )
