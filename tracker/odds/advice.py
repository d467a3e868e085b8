"""Everything worth knowing about one spot: equity, outs, the nuts, the starting hand and the price."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from parsers.game.cards import each, whole_length
from parsers.game.strength import describe, strength
from tracker.errors import UsageError
from tracker.odds import calculators, cards, draws, ranges, starting_hands
from tracker.odds.equity import Equity, equity
from tracker.odds.starting_hands import Value


def odds(
    hands: Sequence[str],
    board: str = "",
    *,
    players: int | None = None,
    game: str | None = None,
    dead: str = "",
    pot: float | str | None = None,
    bet: float | str | None = None,
    samples: int | None = None,
    seed: int = 0,
    own_values: Callable[[str], Iterable[Value]] = lambda hand: (),
) -> dict[str, Any]:
    """The first hand is the player's. `own_values` looks a starting hand up in the user's database."""
    if (pot is None) != (bet is None):
        raise UsageError("Pot odds need both the pot and the bet.")
    hands = [hands] if isinstance(hands, str) else hands
    price = None if pot is None or bet is None else calculators.pot_odds(pot, bet)
    found = equity(
        _joined(hands, game), board, players=players, game=game, dead=dead, samples=samples, seed=seed
    )
    result: dict[str, Any] = {
        "game": found.game,
        "board": found.board,
        "players": [asdict(player) for player in found.players],
        "exact": found.exact,
        "trials": found.trials,
        "hand_odds": [
            {"hand": name, "player": a, "opponents": b} for name, (a, b) in found.hand_odds.items()
        ],
        **dict.fromkeys(("made_hand", "outs", "nuts", "nut_low", "starting_hand", "sklansky_group", "rank")),
        **dict.fromkeys(("top_percent", "ahead", "winning_outs", "winning_cards")),
        "out_cards": [],
        "ev_by_position": [],
        "pot_odds": price and price | {"verdict": _verdict(found, float(price["equity_needed"] or 0))},
    }
    known = [p.hand for p in found.players if p.known]
    hole = found.players[0].hand
    if hole in known:
        result |= holding(found.game, hole, found.board, "".join(known[1:]), cards.parse(dead))
        if known[1:] and len(found.board) in (6, 8):
            result |= _against_known(
                found.game, hole, found.board, known[1:], cards.parse(dead), result["out_cards"]
            )
    if found.game == "holdem":
        kinds = {ranges.starting_hand(combination) for combination in ranges.parse(hole)}
        if len(kinds) == 1:
            result |= starting_hand(hand := kinds.pop())
            values = starting_hands.values(hand, own_values(hand))
            result["ev_by_position"] = [value._asdict() for value in values]
    return result


def _against_known(
    game: str, hole: str, board: str, others: list[str], dead: str, outs: list[dict[str, Any]]
) -> dict[str, Any]:
    """Which outs take the lead. From behind, so may a card that only pairs the board or helps a kicker."""
    ahead = all(strength(game, hole, board) > strength(game, other, board) for other in others)
    winning = draws.winning(game, hole, board, others, dead)
    improving = each("".join(o["cards"] for o in outs))
    winning = [card for card in winning if not ahead or card in improving]
    return {
        "ahead": ahead,
        "winning_outs": len(winning),
        "winning_cards": "".join(winning),
        "out_cards": [out | {"winning": sum(card in winning for card in each(out["cards"]))} for out in outs],
    }


def holding(game: str, hole: str, board: str, others: str = "", dead: str = "") -> dict[str, Any]:
    """The made hand, outs and nuts of known cards. Before the flop there are none."""
    if not board:
        return {"nuts": False}
    outs = draws.outs(game, hole, board, others + dead)
    return {
        "made_hand": describe(game, strength(game, hole, board)),
        "outs": sum(map(len, outs.values())),
        "out_cards": [
            {"hand": made, "count": len(found), "cards": "".join(found)} for made, found in outs.items()
        ],
        "nuts": draws.is_nuts(game, hole, board, dead),
        "nut_low": draws.is_nut_low(hole, board, dead) if game == "omaha_hilo" else None,
    }


def starting_hand(hand: str) -> dict[str, Any]:
    return {
        "starting_hand": hand,
        "sklansky_group": starting_hands.sklansky_group(hand),
        "rank": starting_hands.rank(hand),
        "top_percent": starting_hands.top_percent(hand),
    }


def _joined(words: Sequence[str], game: str | None) -> list[str]:
    """Cards typed one by one (`ah kh qs qd`) are dealt into hands."""
    size = whole_length((game or "").lower())
    hands: list[str] = []
    gathering = False
    for word in words:
        single = len(cards.plain(word)) == 2 and cards.plain(word)[1].lower() in cards.SUITS
        if single and gathering and len(hands[-1]) < size:
            hands[-1] += cards.parse(word)
        else:
            hands.append(cards.parse(word) if single else word)
        gathering = single
    return hands


def _verdict(found: Equity, needed: float) -> str:
    player = found.players[0]
    if abs(player.equity - needed) <= max(0.5, 2 * player.std_error):
        return "close"
    return "call" if player.equity > needed else "fold"
