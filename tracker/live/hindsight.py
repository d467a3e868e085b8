"""Look back over one hand: the price of each bet faced, and the odds on each street."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from parsers.game.cards import whole_length
from parsers.game.hand import BOARD_CARDS, STREETS
from tracker.odds import calculators, showdown
from tracker.selection.one_hand import Row, StoredHand

DECISIONS = ("fold", "check", "call", "bet", "raise")
_DEEP = 10**13  # in place of a stack that the file does not give


class Price(NamedTuple):
    to_call: float
    equity_needed: float
    ratio: float
    mdf: float


def priced(stored: StoredHand) -> Iterator[tuple[Row, Price | None]]:
    """Each action, with the price of the bet or raise that it faced."""
    stacks = {player["player"]: player["stack"] or _DEEP for player in stored.players}
    put_in = dict.fromkeys(stacks, 0)
    wager = None
    for action in stored.actions:
        name, to_call, price = action["player"], action["to_call"], None
        if wager and action["raises_before"] and to_call:
            # Chips beyond what a short stack can match are not theirs to win.
            beyond = {other: max(0, chips - stacks[name]) for other, chips in put_in.items()}
            pot = float(action["pot_before"] - sum(beyond.values()))
            risked = max(float(wager["amount"] - beyond[wager["player"]]), float(to_call))
            defence = calculators.mdf(float(wager["pot_before"]) or risked, risked)["mdf"]
            price = Price(
                float(to_call),
                100 * float(to_call) / (pot + float(to_call)),
                pot / float(to_call),
                float(defence or 0),
            )
        yield action, price
        put_in[name] += action["amount"]
        wager = action if action["action"] in ("bet", "raise") else wager


def board_on(stored: StoredHand, street: str) -> str | None:
    """None if the hand never got there."""
    length = 2 * BOARD_CARDS[STREETS.index(street)]
    return str(stored.hand["board"][:length]) if len(stored.hand["board"]) >= length else None


def known_cards(stored: StoredHand) -> dict[str, str]:
    """Whole holdings by player; a card or two flashed from a larger hand do not count."""
    held = {player["player"]: player["cards"] or "" for player in stored.players}
    whole = max(whole_length(stored.hand["game"]), *map(len, held.values()))
    return {name: cards for name, cards in held.items() if len(cards) == whole}


def hero_streets(stored: StoredHand) -> list[dict[str, Any]]:
    """For each street that the hero saw: the hand, outs and nuts, and the odds of their last decision there.

    Beside a price, the win odds are against those who had put that much in, since the rest may yet fold.
    """
    hero = next((player["player"] for player in stored.players if player["is_hero"]), "")
    held = known_cards(stored)
    live = {player["player"] for player in stored.players}
    all_in: set[str] = set()
    found = []
    for street in STREETS if hero in held else ():
        board = board_on(stored, street)
        if board is None or hero not in live or len(live) < 2:
            break
        rivals, paid_up, faced = live - {hero}, set[str](), None
        for action, price in priced(stored):
            name, kind = action["player"], action["action"]
            if action["street"] != street:
                continue
            if name == hero and kind in DECISIONS:
                rivals = ((paid_up | all_in) & live if price else live) - {hero}
                faced = price
            if kind in ("bet", "raise"):
                paid_up = {name}
            elif kind == "call":
                paid_up = paid_up | {name}
            elif kind in ("fold", "forfeit"):
                live = live - {name}
            if action["all_in"]:
                all_in |= {name}
        shown = [held[name] for name in sorted(rivals) if name in held]
        same_spot: dict[str, Any] = {f"opponent{n}": cards for n, cards in enumerate(shown, 1)}
        same_spot["players"] = min(10, len(rivals) + 1)
        if faced:
            same_spot |= {"pot": f"{faced.to_call * (faced.ratio - 1):.10g}", "bet": f"{faced.to_call:.10g}"}
        known = {name: cards for name, cards in held.items() if name in (hero, *rivals)}
        row = {"street": street, "board": board, "players": len(rivals) + 1, "calculator": same_spot}
        row |= {
            "equity": showdown.win_odds(stored.hand["game"], known, len(rivals) + 1, board).get(hero),
            "price": faced and faced._asdict(),
        }
        found.append(row | showdown.holding(stored.hand["game"], held[hero], board))
    return found
