"""Who is paid in a PHH hand: as its stacks or winnings say, or else as the rules of the game do."""

from collections import Counter
from dataclasses import replace

from parsers.game.betting import Betting
from parsers.game.cards import whole_length
from parsers.game.chips import CENT, UNIT, UNKNOWN_STACK
from parsers.game.dealing import Cards
from parsers.game.errors import CutOffError, HandError
from parsers.game.events import Event, Fees, RawHand, Uncalled, Verb
from parsers.game.ledger import settle
from parsers.game.payout import side_pots, stakes_of
from parsers.game.strength import low, strength

_BLINDS = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BUTTON_BLIND, Verb.STRADDLE, Verb.POST)


def add_results(
    raw: RawHand, finishing: list[int] | None, winnings: list[int] | None, mucked: set[int]
) -> None:
    posted = max([event.amount for _, event in raw.events if event.verb in _BLINDS], default=0)
    if (finishing or winnings) and 0 < posted < raw.big_blind:
        # In a card room a short big blind still costs a full one to call. The result tells which was meant.
        trial = replace(raw, events=list(raw.events))
        try:
            _add(trial, finishing, winnings, mucked)
            settle(trial)
        except HandError:
            raw.blinds_due = True
    _add(raw, finishing, winnings, mucked)


def _add(raw: RawHand, finishing: list[int] | None, winnings: list[int] | None, mucked: set[int]) -> None:
    known = {
        player: stack
        for player, stack in enumerate(finishing or ())
        if UNKNOWN_STACK not in (stack, raw.seats[player].stack)
    }
    if len(known) == len(raw.seats):
        behind = _replayed(raw).behind
        taken = {player: stack - behind[player] for player, stack in known.items()}
        raw.conventions = replace(raw.conventions, uncalled=Uncalled.IN_WINNINGS)
    elif winnings is not None:
        taken = dict(enumerate(winnings))
    else:
        taken = _by_the_rules(_replayed(raw), mucked)
        raw.conventions = replace(raw.conventions, uncalled=Uncalled.RETURNED, fees=Fees.PRINTED)
    raw.events += [(player, Event(Verb.FINAL_STACK, stack)) for player, stack in known.items()]
    raw.events += [(player, Event(Verb.WIN, chips)) for player, chips in taken.items() if chips > 0]


def _replayed(raw: RawHand) -> Betting:
    betting = Betting(raw, list(range(len(raw.seats))))
    betting.replay()
    return betting


def _by_the_rules(betting: Betting, mucked: set[int]) -> dict[int, int]:
    live, stakes = betting.live, stakes_of(betting)
    *_, called, most = sorted(stakes)
    total = sum(betting.put_in) - (most - called)
    if len(live) == 1:
        return {live[0]: total}
    with_chips = {player for player in live if betting.behind[player]}
    acted = {action.player for action in betting.actions if action.street == 3}
    if betting.street < 3 or (len(with_chips) > 1 and with_chips - acted):
        raise CutOffError

    cards = Cards(betting.rest)
    game = cards.checked_game(betting.raw.game, from_cards=False)
    # A player who shows plays only the cards that are turned up.
    shows = [(player, event) for player, event in betting.rest if event.verb is Verb.SHOW]
    tabled = {player: "" for player, _ in shows} | Cards(shows).hole
    # Pots with the same winners are shared as one, which matters for the odd chips.
    pots = Counter[tuple[tuple[int, ...], ...]]()
    for size, contenders in side_pots(live, [min(stake, called) for stake in stakes], total):
        claimants = [player for player in contenders if player not in mucked or len(contenders) == 1]
        pots[_winners(game, cards, claimants, tabled)] += size
    chip = UNIT if all(chips % UNIT == 0 for chips in betting.put_in) else CENT
    taken = Counter[int]()
    for sides, pot in pots.items():
        for winners, half in zip(sides, _shares(pot, len(sides), chip), strict=True):
            taken.update(dict(zip(winners, _shares(half, len(winners), chip), strict=True)))
    return taken


def _winners(
    game: str, cards: Cards, players: list[int], tabled: dict[int, str]
) -> tuple[tuple[int, ...], ...]:
    """Those with the best high hand and, if there is one, those with the best low."""
    if len(players) == 1:
        return (tuple(players),)
    held = {player: tabled.get(player, cards.hole.get(player, "")) for player in players}
    partial = {player for player in players if len(held[player]) < whole_length(game)}
    if len(partial) == len(players) or partial - tabled.keys() or len(cards.board) < 10:
        raise HandError("the file gives neither the result nor the cards that decide the showdown")
    sides = [{player: strength(game, held[player], cards.board) for player in players}]
    if game == "omaha_hilo":
        lows = {player: low(held[player], cards.board) for player in players}
        sides += [lows] if any(lows.values()) else []
    return tuple(tuple(player for player in players if side[player] == max(side.values())) for side in sides)


def _shares(pot: int, ways: int, chip: int) -> list[int]:
    """Odd chips go to the first: the high hand, or the player nearest the button's left."""
    share = pot // (ways * chip) * chip
    return [pot - share * (ways - 1), *[share] * (ways - 1)]
