"""From what each choice was worth to a verdict and a sentence. A mistake is one against every plausible range."""

from typing import Any

from tracker.analysis.pressure import IN_CHIPS, NO_BOUNTIES, PREMIUM, Pressure
from tracker.estimates import model, prices
from tracker.estimates.prices import Estimate, Spot
from tracker.odds import ranges

SMALL = 0.02  # of the pot: a difference that is not worth a word
_CLEAR_FOLD_OF = 0.25  # equity beyond the price, for a fold before the river to be plainly wrong
_VALUE_BET = 0.6  # ahead this often when called
_MAY_BET_MORE, _HALF = 0.8, 0.5  # ahead this often when called, with a bet under that share of the pot
_SURE = 0.95  # with this equity, a call is no choice against a fold
_HANDS = {
    "board": "only the board",
    "nothing": "no pair",
    "ace_high": "ace high",
    "set": "a set",
    "straight": "a straight",
    "flush": "a flush",
    "full_house": "a full house",
    "straight_flush": "a straight flush",
    "overpair": "an overpair",
    "weak_pair": "a weak pair",
}


def hand_in_words(made: str | None) -> str:
    return _HANDS.get(made or "", (made or "this hand").replace("_", " "))


def _holding(spot: Spot) -> str:
    if not spot["made"]:
        return ranges.starting_hand(spot["cards"])
    draws = ["a flush draw"] * bool(spot["flush_draw"]) + ["a straight draw"] * bool(spot["straight_outs"])
    return " and ".join(
        draws if draws and spot["made"] == "nothing" else [hand_in_words(spot["made"]), *draws]
    )


def judge(spot: Spot, found: Estimate, pressure: Pressure) -> dict[str, Any]:
    """In a tournament, what cannot be counted is said, and can excuse a mistake."""
    row, caveats, is_excused = _judged(spot, found, pressure), [], False
    if pressure.counts == "guess" or (pressure.by_icm and spot["facing"] == "none"):
        caveats.append("This is in chips." if spot["facing"] == "none" else IN_CHIPS)
        is_excused = spot["action"] in ("fold", "check") and (
            pressure.format == "satellite"
            or row.get("gain_low", spot["pot"]) < SMALL * spot["pot"] + PREMIUM * spot["call"]
        )
    if pressure.format == "knockout":
        caveats.append(NO_BOUNTIES)
        is_excused |= spot["action"] == "call" and prices.ends_the_betting(spot) and not spot["can_raise"]
    if is_excused and row["verdict"] == "mistake":
        row |= {"verdict": "close", "gain_low": 0.0} if "gain_low" in row else {"verdict": "close"}
        caveats.append("So it is not called a mistake.")
    return row | {"sentence": " ".join([row["sentence"], *caveats])}


def _judged(spot: Spot, found: Estimate, pressure: Pressure) -> dict[str, Any]:
    low, equity, high = sorted(found.equity)
    row: dict[str, Any] = {"equity": 100 * equity, "equity_low": 100 * low, "equity_high": 100 * high}
    if spot["facing"] == "none":
        return row | _river_lead(spot, found)
    needed = spot["call"] / prices.after_fees(spot, spot["pot"] + spot["call"])
    if pressure.by_icm:
        won, lost = pressure.by_icm
        needed, calling = lost / max(won + lost, 1e-9), [e * won - (1 - e) * lost for e in found.equity]
        found = found._replace(values=found.values and found.values | {"call": calling})
    odds = f"{equity:.0%} equity (plausibly {low:.0%} to {high:.0%}), where {needed:.0%} was needed"
    odds += " by ICM" * bool(pressure.by_icm)
    row["equity_needed"] = 100 * needed
    if spot["action"] == "raise":
        return row | {
            "verdict": "not priced",
            "sentence": f"Raised with {_holding(spot)}. A call had {odds}.",
        }
    where = "before the flop" if spot["street"] == "preflop" else f"on the {spot['street']}"
    faced = f"{spot['call']:.1f} bb{' all-in' * (spot['behind'] < 1e-9)} {where}"
    opening = (
        f"{'Called' if spot['action'] == 'call' else 'Folded to'} {faced} with {_holding(spot)}: {odds}."
    )
    if not found.values:
        verdict, further, words = _with_betting_to_come(spot, low, equity, high, needed)
        return row | {"verdict": verdict, "further_winnings_bb": further, "sentence": f"{opening} {words}"}
    other = "fold" if spot["action"] == "call" else "call"
    priced = _against(spot, found, other)
    endings = {
        "mistake": f"{other.capitalize()}ing earns about {priced['cost_bb']:.1f} bb more.",
        "close": "It is close: either is reasonable against a range known this roughly.",
        "good": "That was right"
        + (", though the pot was lost." if other == "fold" and spot["net_bb"] < 0 else "."),
    }
    if other == "fold" and spot["can_raise"] and low >= _SURE:
        endings["good"] = "That beats a fold, but a raise, which is not priced, may well earn more."
    is_exact = prices.ends_the_betting(spot)
    return row | priced | {"exact": is_exact, "sentence": f"{opening} {endings[priced['verdict']]}"}


def _against(spot: Spot, found: Estimate, other: str) -> dict[str, Any]:
    """`gain_bb` is what the other choice would have earned more; it is negative where the choice was right."""
    least, gain, most = sorted(
        a - b for a, b in zip(found.values[other], found.values[spot["action"]], strict=True)
    )
    verdict = "mistake" if least > SMALL * spot["pot"] else "good" if most <= 0 else "close"
    return {
        "verdict": verdict,
        "cost_bb": max(0.0, gain),
        "gain_bb": gain,
        "gain_low": least,
        "gain_high": most,
        "instead": other,
    }


def _with_betting_to_come(
    spot: Spot, low: float, equity: float, high: float, needed: float
) -> tuple[str, float, str]:
    """Equity is only part of the story here, so only clear cases are judged."""
    pot = spot["pot"] + spot["call"]

    def further(share: float) -> float:
        return float(max(0, spot["call"] / max(share, 1e-3) - prices.after_fees(spot, pot)))

    # Against the weakest plausible range, even winning every chip left would not pay for it.
    hopeless = high * (further(high) - spot["behind"]) > SMALL * spot["pot"]
    hopeless |= high < needed / 2 and further(high) > min(spot["behind"], 2 * pot)
    strong = low > needed + _CLEAR_FOLD_OF and low > 0.5
    more = f"A call must win {further(equity):.0f} bb more when ahead, of {spot['behind']:.0f} left." * (
        further(equity) >= 0.5
    )
    if spot["action"] == "call":
        verdict = "mistake" if hopeless else "good" if low > needed + 0.1 else "close"
    else:
        verdict = (
            "mistake"
            if strong
            else "good"
            if high < needed and not spot["flush_draw"] and spot["straight_outs"] < 8
            else "close"
        )
    words = {
        "mistake": "That is too much to give up."
        if spot["action"] == "fold"
        else "Only a later bluff could pay for it.",
        "good": "That was right.",
        "close": "With betting to come, this cannot be judged.",
    }
    return verdict, further(equity), f"{more} {words[verdict]}".strip()


def _river_lead(spot: Spot, found: Estimate) -> dict[str, Any]:
    folds, ahead, hand = found.folds or 0, found.ahead_when_called or 0, _holding(spot)
    if spot["action"] == "check":
        priced = _against(spot, found, "bet")
        if ahead < _VALUE_BET:  # a bluff that was not made is never held against anyone
            return dict.fromkeys(("gain_bb", "gain_low", "gain_high"), 0.0) | {
                "verdict": "good",
                "instead": "bet",
                "sentence": f"Checked the river with {hand}; a bet would not have been for value.",
            }
        words = (
            f"Checked the river with {hand}. A bet of half the pot or more is ahead {ahead:.0%} when called"
        )
    else:
        priced = _against(spot, found, "check")
        size = min(spot["size"], spot["behind"] / spot["pot"])
        words = (
            f"Bet {size:.0%} of the pot on the river with {hand}. They fold about {folds:.0%} of the time"
            + (
                f", where a bluff needs {size / (1 + size):.0%}"
                if found.equity[1] < 0.15
                else f", and it is ahead {ahead:.0%} of the time when called"
            )
        )
        if priced["verdict"] == "mistake" and size > 1.5 * max(model.BET_SIZES.values()):
            doubt = "A check looks better, but bets this large are too rare to be sure how they are met."
            return priced | {"verdict": "close", "sentence": f"{words}. {doubt}"}
    endings = {
        "mistake": f"A {priced['instead']} earns about {priced['cost_bb']:.1f} bb more.",
        "close": "It is close.",
        "good": "That was right.",
    }
    could_bet_more = spot["action"] == "bet" and spot["size"] < min(_HALF, spot["behind"] / spot["pot"])
    if could_bet_more and ahead >= _MAY_BET_MORE:
        more = f"earns about {priced['cost_bb']:.1f} bb more"
        endings["mistake"] = f"Bet larger: even a check, which lets them bet, {more}."
    return priced | {"sentence": f"{words}. {endings[priced['verdict']]}"}
