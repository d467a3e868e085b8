"""Is the bankroll enough? It picks the play to judge by, and the money to start from."""

import contextlib
import re
from typing import Any

import polars as pl

from tracker.amounts import read_amount, read_money
from tracker.analysis import money, outlooks, planning, scopes
from tracker.analysis.outlooks import BUY_INS, FIGURES, Outlook
from tracker.analysis.scopes import InScope, Scope
from tracker.errors import UsageError
from tracker.odds.calculators import require
from tracker.queries import caveats
from tracker.queries.filters import Filter
from tracker.queries.lookups import is_of_results
from tracker.queries.rates import Rates
from tracker.queries.selection import Selection
from tracker.queries.whole_play import whole_play

CASH_BANKROLL, CASH_HORIZON = 3_000, 100_000
TOURNAMENT_HORIZON = 1_000
_OF_GAMES = ("tournaments", "roi", "average_buy_in", "highest_buy_in", "left_out")
_STAKE = ("big_blind", "share_at_big_blind", "win_rate_at_big_blind", "adjusted_at_big_blind", "stake")


def read_bankroll(text: str) -> tuple[float, str]:
    """
    >>> read_bankroll("3000bb"), read_bankroll("€500"), read_bankroll("100 buy-ins")
    ((3000.0, 'bb'), (500.0, 'EUR'), (100.0, 'buy-ins'))
    """
    size, unit = read_amount(text) or (0, "")
    unit = {"": "bb", "BB": "bb", "BBS": "bb", "BIG BLINDS": "bb", "BI": BUY_INS, "PLAY": "play"}.get(
        unit, unit
    )
    unit = BUY_INS if unit.startswith("BUY") else unit
    if size <= 0 or not re.fullmatch(f"[A-Z]{{3,4}}|bb|play|{BUY_INS}", unit):
        raise UsageError(f"{text!r} is not a bankroll. Try 3000bb, 500USD or 100buyins.")
    return float(size), unit


def _in_scope(selection: Selection, unit: str | None) -> InScope:
    """The scope played most lately, of those that the bankroll's unit suits; real money before play money."""

    def candidates(chosen: Selection) -> list[Scope]:
        found = [
            *(each for each in scopes.listed(chosen) if each.kind != "tournament"),
            *scopes.of_results(chosen),
        ]
        found.sort(key=lambda each: -(each.last_at.timestamp() if each.last_at else 0))
        return sorted(scopes.strays_last(found), key=lambda each: each.currency == "play")

    every = candidates(selection)
    suited = [
        each for each in every if unit not in ("bb", BUY_INS) or (each.kind == "results") == (unit != "bb")
    ]
    if unit not in (None, "bb", BUY_INS) and not (selection.filter.scope or selection.settings.currency):
        suited = [each for each in suited if each.currency == unit]
    if selection.filter.scope:
        every = candidates(selection.narrowed(scope=None))
    if not suited:
        return InScope(selection, "", [], every)
    chosen, within = suited[:1], suited[0].within(selection)
    if scopes.is_joined(selection):
        chosen = [
            each
            for each in suited
            if (each.kind, each.currency == "play") == (suited[0].kind, suited[0].currency == "play")
        ]
        within = selection.narrowed(scope=",".join(dict.fromkeys(each.scope for each in chosen)))
    elif chosen[0].kind == "results" and selection.filter.scope and not is_of_results(selection.filter.scope):
        # The user named the scope of their hands, which may span formats.
        within = within.narrowed(
            scope=selection.filter.scope, tournament_format=chosen[0].scope.split("/")[2]
        )
    if (
        len({each.currency for each in chosen}) > 1
    ):  # joined: one currency, so that each game weighs what it costs
        within = within.narrowed(in_currency=selection.settings.currency or chosen[0].currency)
    picked = {each[:2] for each in chosen}
    return InScope(
        within, scopes.joined_label(chosen), chosen, [each for each in every if each[:2] not in picked]
    )


def _ledger(selection: Selection, filter: Filter, found: InScope, currency: str | None) -> money.Money:
    """Of the player and rooms that the filter names, with the entries that name no room; else of every room."""
    sites = filter.site or (",".join({each.site for each in found.scopes}) if filter.scope else None)

    def in_currency(target: str | None) -> money.Money:
        own = Filter(player=filter.player, site=sites or None, until=filter.until, in_currency=target)
        return money.money(selection.refiltered(own), roomless=True)

    ledger = in_currency(filter.in_currency)
    typed = {line.currency for line in ledger.lines if line.is_typed}
    # Deposits in one currency and play in another make one balance only when converted.
    if typed and currency not in (*typed, None, "play"):
        with contextlib.suppress(UsageError):
            return in_currency(currency)
    return ledger


def _beside_balance(ledger: money.Money, currency: str) -> list[str]:
    others = sorted({line.currency for line in ledger.lines} - {currency})
    amounts = [f"{money.totals(ledger.of(each))['balance']:,.2f} {each}" for each in others]
    apart = f"It leaves out {' and '.join(amounts)}; a home currency in the settings adds that in."
    rooms = sorted({line.site for line in ledger.of(currency)} - {money.NO_ROOM})
    return [f"It covers {' and '.join(rooms)}." * bool(rooms), ledger.conversion, apart * bool(others)]


def outlook(
    selection: Selection,
    bankroll: str | None = None,
    *,
    risk: float = 5,
    horizon: int | None = None,
    adjusted: bool = False,
    withdraw: str | None = None,
    money_of: Filter | None = None,
) -> Outlook:
    """`money_of` is the filter that picks the balance, where the selection is only a part of what was asked for."""
    caveats.require_one_person(selection)
    require("accepted risk", risk, 0.01, 99)
    size, unit = read_bankroll(str(bankroll)) if bankroll else (None, None)
    if unit == "bb" and selection.filter.kind == "tournament":
        raise UsageError("A tournament bankroll is counted in buy-ins or money: try 100buyins or 500USD.")
    whole_games, aside_for_games = whole_play(selection, of_tournaments=True)
    selection, aside = whole_play(selection)
    if (
        size
        and unit == BUY_INS
        and "cash" in (selection.filter.kind, *(selection.filter.scope or "").split("/"))
    ):
        size, unit = size * planning.BUY_IN_BB, "bb"
    found = _in_scope(selection, unit)
    chosen, first = found.selection, next(iter(found.scopes), None)
    if first and first.kind == "results":
        chosen, aside = whole_play(chosen, of_tournaments=True)[0], aside_for_games
    currency = chosen.rates.target if chosen.rates else first and first.currency
    about = found.about() | {"filters_left_aside": aside, "bankroll_source": "typed" if size else "default"}
    ledger = _ledger(selection, money_of or selection.filter, found, currency)
    notes = [chosen.rates.note] if chosen.rates else []
    if not size and currency and any(line.is_typed for line in ledger.lines):
        size, unit = max(0.0, float(money.totals(ledger.of(currency))["balance"])), currency
        size, unit, about["bankroll_source"] = (size, unit, "balance") if size else (None, None, "no balance")
        notes += _beside_balance(ledger, currency)
    elif not size and money.entries(selection):
        about["bankroll_source"] = "no entry here"

    def in_scopes_money(amount: float, of: str) -> float:
        if not currency or of == currency:
            return amount
        rates = Rates(selection.settings, currency)
        if not (rate := rates.of(of, None, None)):
            raise UsageError(f"This play is in {currency}, and there is no rate from {of} to that.")
        notes.append(
            f"{amount:,.2f} {of} is taken as {amount * float(rate):,.2f} {currency}, at the latest known rate."
        )
        return amount * float(rate)

    worth = in_scopes_money(size, unit) if size and unit and unit not in ("bb", BUY_INS) else None
    taken = read_money(withdraw, currency or "USD") if withdraw else None
    monthly = in_scopes_money(float(taken[0]), taken[1]) if taken else None
    wanted = unit == BUY_INS or selection.filter.kind == "tournament"
    if (first.kind == "results") if first else wanted:
        played = chosen.run("tournaments").drop_nulls("profit").filter(pl.col("cost") > 0).reverse()
        played = played.filter(pl.col("currency") == currency) if first else played.clear()
        result = outlooks.tournaments(
            played,
            worth or size,
            currency if worth else None,
            risk,
            horizon or TOURNAMENT_HORIZON,
            selection.settings,
            planning.beside_tournaments(chosen, played, ledger, monthly),
        )
        about["left_out"] = caveats.tournaments_left_out(whole_games, [each.scope for each in found.scopes])
        # A script cannot know which scope will be the latest, so it finds the keys of cash play here too.
        result.figures = dict.fromkeys((*_STAKE, "games", "currencies", "adjusted")) | result.figures
    else:
        require("horizon", horizon or CASH_HORIZON, 1, 1e9)
        figures: dict[str, Any] = dict.fromkeys((*FIGURES, *_STAKE, *_OF_GAMES)) | {
            "hands": 0,
            "unit": "bb",
            "accepted_risk": risk,
            "horizon": horizon or CASH_HORIZON,
            "adjusted": adjusted,
            "currency": currency or (unit if worth else None),
            "currencies": sorted(
                {str(s.currency) for s in (*found.scopes, *found.others) if s.kind == "cash"}
            ),
            "bankroll": None if worth else size or CASH_BANKROLL,
        }
        result = Outlook(figures)
        if first:
            figures |= {
                "kind": first.kind,
                "games": sorted({each.scope.split("/")[2] for each in found.scopes}),
            }
            figures |= chosen.run("recent_blind", adjusted=adjusted).row(0, named=True)
            if chosen.rates:  # blinds are stored as printed
                figures["big_blind"] *= float(
                    chosen.rates.of(first.scope.rpartition("/")[2], first.site, None) or 1
                )
            figures["bankroll"] = worth / figures["big_blind"] if worth else figures["bankroll"]
            result = outlooks.cash(figures, chosen.run("results", stats=["vpip"]))
        if result.futures:
            result = outlooks.planned(result.figures | planning.plan(chosen, result.figures, ledger, monthly))
    result.figures |= about | {"conversion": " ".join(filter(None, notes))}
    return result
