"""Who is paid in a PHH hand: as its stacks or winnings say, or else as the rules of the game do."""

from collections import Counter
from dataclasses import replace

from parsers.game.betting import Betting
from parsers.game.cards import whole_length
from parsers.game.chips import CENT, UNIT
from parsers.game.dealing import Cards
from parsers.game.errors import CutOffError, HandError
from parsers.game.events import Event, RawHand, Uncalled, Verb
from parsers.game.strength import low, strength


def add_results(
    raw: RawHand, finishing: list[int] | None, winnings: list[int] | None, mucked: set[int]
) -> None:
    if finishing is None and winnings is not None:
        raw.events += [(player, Event(Verb.WIN, chips)) for player, chips in enumerate(winnings)]
        return
    betting = Betting(raw, list(range(len(raw.seats))))
    betting.replay()
    # Either way, what a player takes back from the table includes any uncalled bet.
    raw.conventions = replace(raw.conventions, uncalled=Uncalled.IN_WINNINGS)
    if finishing is None:
        taken = _by_the_rules(betting, mucked)
    else:
        taken = Counter({player: stack - betting.behind[player] for player, stack in enumerate(finishing)})
        raw.events += [(player, Event(Verb.FINAL_STACK, stack)) for player, stack in enumerate(finishing)]
    raw.events += [(player, Event(Verb.WIN, chips)) for player, chips in taken.items() if chips > 0]


def _by_the_rules(betting: Betting, mucked: set[int]) -> Counter[int]:
    live, total = betting.live, sum(betting.put_in)
    if len(live) == 1:
        return Counter({live[0]: total})
    cards = Cards(betting.rest)
    game = cards.checked_game(betting.raw.game, from_cards=False)
    with_chips = {player for player in live if betting.behind[player]}
    acted = {action.player for action in betting.actions if action.street == 3}
    if len(cards.board) < 10 or (len(with_chips) > 1 and with_chips - acted):
        raise CutOffError

    # One ante paid for the whole table is nobody's stake.
    shared_ante = len(betting.posters.get(Verb.ANTE, ())) == 1
    stakes = [chips - shared_ante * ante for chips, ante in zip(betting.put_in, betting.antes, strict=True)]
    chip = UNIT if all(chips % UNIT == 0 for chips in betting.put_in) else CENT
    pots: Counter[tuple[int, ...]] = Counter()
    for level in sorted({stakes[player] for player in live}):
        contenders = [player for player in live if stakes[player] >= level]
        claimants = [player for player in contenders if player not in mucked or len(contenders) == 1]
        pots[tuple(claimants)] += total - sum(max(0, stake - level) for stake in stakes) - pots.total()
    taken: Counter[int] = Counter()
    for players, pot in pots.items():
        sides = _winners(game, cards, players)
        for winners, half in zip(sides, _shares(pot, len(sides), chip), strict=True):
            taken.update(dict(zip(winners, _shares(half, len(winners), chip), strict=True)))
    return taken


def _winners(game: str, cards: Cards, players: tuple[int, ...]) -> list[list[int]]:
    """Those with the best high hand and, if there is one, those with the best low."""
    if len(players) == 1:
        return [list(players)]
    whole = whole_length(game)
    if not players or any(len(cards.hole.get(player, "")) < whole for player in players):
        raise HandError("the file gives neither the result nor the cards that decide the showdown")
    sides = [{player: strength(game, cards.hole[player], cards.board) for player in players}]
    if game == "omaha_hilo":
        lows = {player: low(cards.hole[player], cards.board) for player in players}
        sides += [lows] if any(lows.values()) else []
    return [[player for player in players if side[player] == max(side.values())] for side in sides]


def _shares(pot: int, ways: int, chip: int) -> list[int]:
    """Odd chips go to the first: the high hand, or the player nearest the button's left."""
    share = pot // (ways * chip) * chip
    return [pot - share * (ways - 1), *[share] * (ways - 1)]
