"""Judge a tournament's short-stack opens and calls by push or fold."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from parsers.game.keys import digest
from reports import wording
from tracker import notices
from tracker.analysis import pressure, prizes
from tracker.estimates import shoves, version
from tracker.estimates.shoves import Worth
from tracker.odds import ranges
from tracker.odds.push_fold import Spot, Table
from tracker.queries import one_hand
from tracker.queries.one_hand import Row, StoredHand
from tracker.queries.rates import Rates
from tracker.queries.selection import Selection
from tracker.store import cache

DEEPEST_OPEN, DEEPEST_CALL = 10.5, 20.5  # big blinds
OUTSIDE = "outside the model"
_SMALL = 0.1  # big blinds: less than this is within the model's own error
_SQUEEZED = 0.2  # of a flat call: what being raised off it may cost
_CHUNK = 200
_CLOSE = 0.5  # bb: a larger loss may be excused, but is not called close in words
_HELD = "kind = 'tournament' AND game = 'holdem' AND betting = 'nl' AND street = 'preflop'"


class Setting(NamedTuple):
    table: Table
    spot: Spot
    counts: str  # as `pressure.what_counts` gives it
    format: str
    rate: float  # from the prizes' money to `currency`
    currency: str | None


def _setting(
    stored: StoredHand, spot: Row, played: Row | None, paid: list[float] | None, rates: Rates | None
) -> Setting | None:
    """None if someone is all-in just by posting, with others to act: that makes a pot of three."""
    blind = float(stored.hand["big_blind"])
    last = next((at for at, player in enumerate(stored.players) if player["position"] == "BB"), None)
    if last is None or any(player["stack"] is None for player in stored.players):
        return None
    players = stored.players[last + 1 :] + stored.players[: last + 1]
    names, stacks = (
        [player["player"] for player in players],
        [float(player["stack"]) / blind for player in players],
    )
    posts = [action for action in stored.actions if action["action"] in ("ante", "small_blind", "big_blind")]
    antes, blinds = (
        [
            sum(
                float(a["amount"]) / blind
                for a in posts
                if (a["player"], a["action"] == "ante") == (name, is_ante)
            )
            for name in names
        ]
        for is_ante in (True, False)
    )
    first = names.index(spot["opponent"] if spot["is_call"] else spot["player"])
    waiting = names[first:]
    if len(waiting) < 2 or spot["player"] not in waiting:
        return None
    if any(a["all_in"] and (len(waiting) > 2 or a["player"] not in waiting) for a in posts):
        return None
    none = [0.0] * len(names)
    antes, dead = (none, antes) if sum(map(bool, antes)) == 1 else (antes, none)
    counts, format = pressure.what_counts(stored, played, paid), played["format"] if played else "unknown"
    payouts = paid if paid and counts == "prizes" else []
    if spot["is_flat"]:
        if len(payouts) > 1:
            return None
        # Only the shove's chips are played for. One prize is worth the same a chip.
        whole = sum(stacks)
        stacks = [
            min(stack, stacks[first] - dead[first] + own) for stack, own in zip(stacks, dead, strict=True)
        ]
        payouts = [prize * sum(stacks) / whole for prize in payouts]
    table = Table(stacks, blinds, antes, dead, payouts, first)
    return Setting(
        table,
        tuple(at for at, name in enumerate(waiting) if name in (*spot["all_in"], spot["player"])),
        counts,
        format,
        *(prizes.conversion(played, rates) if played else (1.0, None)),
    )


def priced(selection: Selection) -> Iterator[Row]:
    """Rows for `review`. An all-in that push or fold has no word on is listed as that."""
    seen = set()
    for row in _first_decisions(selection):
        seen.add((row["hand_key"], row["step"]))
        yield row
    for row in selection.run("all_in_calls").to_dicts():
        if (row["hand_key"], row["step"]) not in seen:
            did = f"{'Called' if row['action'] == 'call' else 'Folded to'} {row['call']:.1f} bb all-in"
            did += f" with {ranges.starting_hand(row['cards'])} from the {row['position']}"
            yield row | _outside(did, "it was not a first decision against a short opening shove")


def _first_decisions(selection: Selection) -> Iterator[Row]:
    wanted = selection.query(
        f"SELECT hand_key, step FROM selected_decisions WHERE {_HELD} AND nth = 1 AND cards_always_known "
        "AND length(cards) = 4 AND (effective_stack_bb <= $deepest OR raises_before = 1)",
        deepest=DEEPEST_OPEN,
    )
    if wanted.is_empty():
        return
    wider = selection.widened()
    wider.register("wanted", wanted)
    everyones = {"everyones": f"FROM selected_decisions WHERE {_HELD}"}
    spots = wider.run("short_stacks", more=everyones, deepest_open=DEEPEST_OPEN, deepest_call=DEEPEST_CALL)
    played = pressure.tournaments(selection)
    with notices.progress_bar("Solving push or fold") as progress:
        for done, part in enumerate(spots.iter_slices(_CHUNK)):
            yield from _priced(selection, part, played)
            progress(_CHUNK * (done + 1), len(spots))


def _priced(selection: Selection, spots: pl.DataFrame, played: dict[Any, Row]) -> Iterator[Row]:
    folder = selection.snapshot.folder
    hands = {
        stored.hand["hand_key"]: stored for stored in one_hand.fetch(selection, spots["hand_key"].to_list())
    }
    jobs = {}
    for spot in spots.to_dicts():
        tournament = played.get((spot["site"], spot["tournament_id"]))
        paid = prizes.of(tournament, selection.settings) if tournament else None
        stored = hands[spot["hand_key"]]
        spot["all_in"] = [
            a["player"]
            for a in stored.actions
            if a["step"] < spot["step"] and a["action"] in ("call", "raise")
        ]
        is_modelled = spot["is_modelled"] and (not spot["is_call"] or spot["raiser_bb"] <= DEEPEST_CALL)
        setting = _setting(stored, spot, tournament, paid, selection.rates) if is_modelled else None
        if not setting:
            yield spot | _outside(_did(spot), _why_outside(spot))
            continue
        asked = (
            setting.table,
            setting.spot,
            ranges.starting_hand(spot["cards"]),
            spot["went"],
            json.loads(spot["pool"] or "{}"),
        )
        name = repr((version(), spot["hand_key"], spot["step"], *asked[:4], sorted(asked[4].items())))
        jobs[digest(name.encode())] = spot, setting, asked
    known = cache.read(folder, list(jobs))
    new = {key: shoves.worth(*asked) for key, (_, _, asked) in jobs.items() if key not in known}
    if new:
        cache.write(folder, new)
    for key, (spot, setting, _) in jobs.items():
        yield spot | judge(spot, setting, new.get(key) or Worth(*known[key]))


def _did(spot: Row) -> str:
    hand, depth = ranges.starting_hand(spot["cards"]), f"{spot['depth']:.1f} bb"
    if spot["is_call"]:
        verb = "Called" if spot["went"] else "Folded to"
        faced = "a shove and a call" if len(spot["all_in"]) > 1 else "a shove"
        return f"{verb} {faced} for {depth} with {hand} from the {spot['position']}"
    verb = (
        "Shoved"
        if spot["went"]
        else {"fold": "Folded", "call": "Limped", "raise": "Raised small with"}[spot["action"]]
    )
    return f"{verb} {hand} first in from the {spot['position']}, {depth} deep"


def _why_outside(spot: Row) -> str:
    if not spot["is_modelled"]:
        return "others had limped, or two had called"
    if spot["is_call"] and spot["raiser_bb"] > DEEPEST_CALL:
        return "the shove was too deep"
    if spot["is_flat"]:
        return "much deeper stacks were still in, so a call would not be all-in"
    return "someone was all-in by posting, or a blind or a stack is missing"


def _outside(did: str, why: str) -> Row:
    sentence = f"{did}. That is outside the push-or-fold model: {why}."
    return {"model": "push_fold", "verdict": OUTSIDE, "sentence": sentence}


def judge(spot: Row, setting: Setting, found: Worth) -> Row:
    """A mistake is one both against the equilibrium and against the pool, beyond what the model leaves out."""
    going = "call" if spot["is_call"] else "shove"
    row: Row = {
        "model": "push_fold",
        "equity": 100 * found.equity if len(setting.spot) < 3 else None,
        "pool_decisions": found.pool_decisions,
    }
    row |= {
        "equity_needed": None if found.needed is None else 100 * found.needed,
        "opponent": spot["opponent"] if spot["is_call"] else None,
    }
    if not spot["went"] and spot["action"] != "fold":
        would = "shove" if found.gain > 0 else "fold"
        note = (
            f"That is outside the push-or-fold model, and not a mistake by it. "
            f"With only those two choices, {would}."
        )
        return row | {"verdict": OUTSIDE, "sentence": f"{_did(spot)}. {note}"}
    sign = -1 if spot["went"] else 1
    loss, pool_loss = sign * found.gain, sign * found.pool_gain
    allowance, caveat = _allowance(spot, setting)

    def verdict(*losses: float) -> str:
        return "mistake" if min(losses) > allowance else "good" if max(losses) <= 0 else "close"

    choice, other = (going, "fold") if spot["went"] else ("fold", going)
    is_money = setting.counts == "prizes"
    per_bb = found.money_per_bb * setting.rate
    money = f" ({wording.money(abs(loss) * per_bb, setting.currency)})" * is_money
    needs = (
        f", and this one has {found.equity:.0%} equity where {found.needed:.0%} is needed"
        if found.needed
        else ""
    )
    words = [
        f"{_did(spot)}. In equilibrium about {found.share:.0%} of hands {going}{needs}:",
        f"a {going} {'gains' if found.gain > 0 else 'loses'} {abs(found.gain):.2f} bb{money}"
        f"{' by ICM' * (len(setting.table.payouts) > 1)}.",
    ]
    if found.pool_decisions:
        unlike = f", not {found.theirs:.0%}" * (abs(found.theirs - found.pool_theirs) >= 0.015)
        words.append(
            f"Your pool {'raises' if spot['is_call'] else 'calls'} about {found.pool_theirs:.0%} of the time here"
            f"{unlike} ({wording.count(found.pool_decisions, 'decision')}); against that it "
            f"{'gains' if found.pool_gain > 0 else 'loses'} {abs(found.pool_gain):.2f} bb."
        )
    ending = {"mistake": f"{other.capitalize()} instead.", "close": "It is close.", "good": "That was right."}
    if caveat and min(loss, pool_loss) > _CLOSE:
        ending["close"] = "Only what is not counted can excuse it."
    return row | {
        "verdict": verdict(loss, pool_loss),
        "equilibrium_verdict": verdict(loss),
        "pool_verdict": verdict(pool_loss) if found.pool_decisions else None,
        "cost_bb": max(0.0, loss),
        "pool_cost_bb": max(0.0, pool_loss) if found.pool_decisions else None,
        "cost_money": max(0.0, loss) * per_bb if is_money else None,
        "currency": setting.currency if is_money else None,
        "gain_bb": loss,
        "gain_low": min(loss, pool_loss) - min(allowance - _SMALL, 1e6),
        "gain_high": max(loss, pool_loss),
        "choice": choice,
        "instead": other,
        "sentence": " ".join([*words, ending[verdict(loss, pool_loss)], caveat]).strip(),
    }


def _allowance(spot: Row, setting: Setting) -> tuple[float, str]:
    """How large a loss may be explained by what is not counted, and what that is."""
    allowance, words = _SMALL + 0.02 * spot["depth"] * (len(setting.spot) - 1) ** 2, list[str]()
    if spot["is_flat"]:
        words.append("It is priced as a flat call, though deeper stacks could still raise.")
        allowance += 0 if spot["went"] else 1 + _SQUEEZED * spot["depth"]
    if setting.counts == "guess":
        words.append(pressure.IN_CHIPS)
        if not spot["went"]:
            allowance += (
                float("inf")
                if setting.format == "satellite"
                else pressure.PREMIUM * spot["depth"] * (1 if spot["is_call"] else 0.5)
            )
    if setting.format == "knockout":
        words.append(pressure.NO_BOUNTIES)
        own, *_ = stacks = list(setting.table.stacks[setting.table.folded :])
        covers = stacks[setting.spot[-1]] >= own if spot["is_call"] else own >= min(stacks[1:])
        allowance += float("inf") if spot["went"] and covers else 0
    return allowance, " ".join(words)
