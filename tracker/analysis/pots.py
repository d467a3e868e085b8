"""The main pot and side pots of a stored hand, and who won each on each board."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import NamedTuple

from parsers.game.chips import UNIT
from parsers.game.hand import Pot
from parsers.game.payout import side_pots
from parsers.game.strength import describe, low, strength
from tracker.analysis import hindsight
from tracker.queries.one_hand import StoredHand


class Award(NamedTuple):
    pot: str
    board: int  # which run, from 0
    player: int
    amount: float
    hand: str | None


def stakes(stored: StoredHand, steps: int | None = None) -> list[Decimal]:
    """What each player has at stake after so many actions. Dead blinds and a table's one ante are nobody's."""
    names = [player["player"] for player in stored.players]
    shared_ante = sum(action["action"] == "ante" for action in stored.actions) == 1
    found = [Decimal(0)] * len(names)
    for action in stored.actions[:steps]:
        if action["action"] != "dead_blind" and not (shared_ante and action["action"] == "ante"):
            found[names.index(action["player"])] += action["amount"]
    return found


def pots(at_stake: list[Decimal], live: Collection[int], total: Decimal) -> dict[str, Pot]:
    found = side_pots(sorted(live), [int(chips * UNIT) for chips in at_stake], int(total * UNIT))
    sides = ["Side pot"] if len(found) == 2 else [f"Side pot {n}" for n in range(1, len(found))]
    return dict(zip(["Main pot" if sides else "Pot", *sides], found, strict=False))


def boards(stored: StoredHand) -> list[str]:
    return [stored.hand["board"], *(stored.hand["other_boards"] or "").split()]


def awards(stored: StoredHand) -> list[Award]:
    """From the cards, where they explain what the file says was paid; else only each player's total."""
    hand, players = stored.hand, stored.players
    paid = {at: float(player["won"]) for at, player in enumerate(players) if player["won"]}
    plain = [Award("Pot", 0, at, chips, players[at]["made_hand"]) for at, chips in paid.items()]
    live = [at for at, player in enumerate(players) if player["at_showdown"]]
    known, runs = hindsight.known_cards(stored), boards(stored)
    held = {at: known[players[at]["player"]] for at in live if players[at]["player"] in known}
    if not live or any(len(board) < 10 for board in runs):
        return plain
    found = []
    for name, pot in pots(stakes(stored), live, hand["pot"]).items():
        size = pot.size / UNIT * float(1 - hand["rake"] / hand["pot"]) / len(runs)
        for run, board in enumerate(runs):
            sides = _winners(hand["game"], {at: held[at] for at in pot.contenders if at in held}, board)
            found += [
                Award(name, run, at, size / len(sides) / len(side), words)
                for side in sides
                for at, words in side.items()
            ]
    totals = {
        at: sum(award.amount for award in found if award.player == at)
        for at in {*paid, *(a.player for a in found)}
    }
    slack = 0.02 * float(hand["pot"]) + (len(found) if hand["kind"] == "tournament" else 0.01 * len(found))
    if any(not total or abs(total - paid.get(at, 0)) > slack for at, total in totals.items()):
        return plain
    # Odd chips and the rake's rounding are spread, so that each player's awards sum to what they were paid.
    return [
        award._replace(amount=award.amount * paid.get(award.player, 0) / totals[award.player])
        for award in found
    ]


def _winners(game: str, held: Mapping[int, str], board: str) -> list[dict[int, str]]:
    highs = {at: strength(game, cards, board) for at, cards in held.items()}
    lows = {at: low(cards, board) for at, cards in held.items() if game == "omaha_hilo"}
    sides = [
        {at: describe(game, value) for at, value in highs.items() if value == max(highs.values())},
        {at: "the best low" for at, value in lows.items() if value and value == max(lows.values())},
    ]
    return [side for side in sides if side]
