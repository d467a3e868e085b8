"""A hand of any room, in the plain form that other programs expect, and what that form leaves out."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from parsers.game.awards import Award, awards
from parsers.game.cards import whole_length
from parsers.game.chips import UNIT, UNKNOWN_STACK
from parsers.game.hand import BOARD_CARDS, Action, Entry, Hand, Player
from parsers.sites.own_exports import Extras

BLINDS = ("small_blind", "big_blind", "button_blind")
_DEEP_STACK = 10**9 * UNIT  # in place of an unknown one


class Tournament(NamedTuple):
    """What its summary and all its hands say."""

    entry: Entry
    started_at: int | None


class PaidPot(NamedTuple):
    size: int  # before fees
    awards: list[Award]


def retell(hand: Hand, tournament: Tournament | None, most_seats: int) -> tuple[Hand, Extras]:
    """Its players are listed by seat, and the seats run clockwise from 1 to at most `most_seats`."""
    extras = Extras(
        undated=hand.played_at is None,
        no_table_size=hand.max_seats is None,
        board_hidden=len(hand.board) < 2 * BOARD_CARDS[max(player.last_street for player in hand.players)],
        dead_antes=hand.dead_antes and sum(action.action == "ante" for action in hand.actions) != 1,
        outcome=hand.outcome and hand.outcome._asdict(),
    )
    if hand.entry:
        told = hand.entry._asdict().items()
        extras.entry = {
            key: value for key, value in told if value is not None and key not in ("format", "speed")
        }
        hand = hand._replace(entry=_filled(hand.entry, tournament.entry)) if tournament else hand
    hand = _seated(hand, most_seats, extras)
    for step in (_with_dead_blinds_apart, _with_every_fold, _with_called_blind_won, _with_winners_shown):
        hand = step(hand, extras)
    extras.left = [at for at, player in enumerate(hand.players) if player.left_table]
    extras.unknown_stacks = [at for at, player in enumerate(hand.players) if player.stack == UNKNOWN_STACK]
    players = [p._replace(stack=_DEEP_STACK) if p.stack == UNKNOWN_STACK else p for p in hand.players]
    return hand._replace(players=players), extras


def button(hand: Hand) -> Player:
    return max(hand.players, key=lambda player: player.order)


def beside_the_pot(player: Player) -> int:
    """What a cash-out, insurance or a bonus added to the result, or took from it."""
    return player.net - player.won + player.put_in


def cash_out(hand: Hand, player: Player) -> int:
    """What the house paid in place of the pot; 0 for a player with no such deal."""
    is_deal = player.side_deal and hand.pots and not player.folded
    return max(0, player.net + player.put_in) if is_deal else 0


def paid_pots(hand: Hand) -> list[PaidPot]:
    """The main pot first. They are told as one where the payments do not show which pot paid them."""
    paid = awards(hand)
    pots = [PaidPot(pot.size, [each for each in paid if each.pot == at]) for at, pot in enumerate(hand.pots)]
    is_clear = pots and all(0 < sum(each.amount for each in pot.awards) <= pot.size for pot in pots)
    return pots if is_clear else [PaidPot(hand.pot, paid)]


def knocked_out(hand: Hand) -> Player | None:
    """The opponent with the largest bounty among those who lost their last chip."""
    out = [player for player in hand.players if not player.is_hero and not player.stack + player.net]
    return max(out, key=lambda player: player.bounty or 0, default=None)


def _filled(own: Entry, known: Entry) -> Entry:
    if own.buy_in is None and known.buy_in is not None:  # a price is taken whole
        own = own._replace(
            currency=known.currency, buy_in=known.buy_in, fee=known.fee, bounty_buy_in=known.bounty_buy_in
        )
    return own._replace(
        name=own.name or known.name,
        entrants=own.entrants or known.entrants,
        format=own.format or known.format,
        speed=own.speed or known.speed,
    )


def _seated(hand: Hand, most_seats: int, extras: Extras) -> Hand:
    """Some rooms print entrant numbers, which tell nothing of the order of play."""
    old = hand.players
    order = sorted(range(len(old)), key=lambda at: old[at].order)
    printed = [old[at].seat for at in order]
    steps_down = sum(one > other for one, other in pairwise([*printed, printed[0]]))
    if steps_down == 1 and 1 <= min(printed) <= max(printed) <= most_seats:
        order.sort(key=lambda at: old[at].seat)
        players = [old[at] for at in order]
    else:
        players = [old[at]._replace(seat=seat) for seat, at in enumerate(order, 1)]
        extras.seats = printed
    new = order.index
    return hand._replace(
        players=players,
        actions=[action._replace(player=new(action.player)) for action in hand.actions],
        pots=tuple(pot._replace(contenders=tuple(map(new, pot.contenders))) for pot in hand.pots),
        dead_blinds=hand.dead_blinds and tuple(hand.dead_blinds[at] for at in order),
        payments=tuple((new(player), chips) for player, chips in hand.payments),
    )


def _with_dead_blinds_apart(hand: Hand, extras: Extras) -> Hand:
    dead = Counter(dict(enumerate(hand.dead_blinds)))
    actions = []
    dead.subtract({action.player: action.amount for action in hand.actions if action.action == "dead_blind"})
    for action in hand.actions:
        if action.action == "post" and 0 < (chips := dead.pop(action.player, 0)) < action.amount:
            extras.both_blinds.append(action.player)
            actions.append(action._replace(action="dead_blind", amount=chips, all_in=False))
            action = action._replace(amount=action.amount - chips)
        actions.append(action)
    return hand._replace(actions=actions)


def _with_winners_shown(hand: Hand, extras: Extras) -> Hand:
    """Some rooms tell a winner's cards without a line that shows them, and readers award pots by such lines."""
    players = list(hand.players)
    for at, player in enumerate(hand.players if hand.pots else ()):
        if player.won and not player.showed and len(player.cards or "") >= whole_length(hand.game):
            players[at] = player._replace(showed=True)
            extras.unshown.append(at)
    return hand._replace(players=players)


def _live_bets(hand: Hand, street: int) -> Counter[int]:
    bets = Counter[int]()
    for action in hand.actions:
        if action.street == street and action.action not in ("ante", "dead_blind", "return"):
            bets[action.player] += action.amount
    return bets


def _with_every_fold(hand: Hand, extras: Extras) -> Hand:
    """Some rooms print nothing for a player who leaves. They fold as the street that they did not call ends."""
    last = {action.player: action for action in hand.actions if action.action != "return"}
    actions = list(hand.actions)
    for at, player in enumerate(hand.players):
        own = last.get(at)
        if own and own.action == "forfeit":
            if own.line is None:  # before the deal, and not for want of chips
                extras.forfeits.append(at)
        elif player.folded and not (own and own.action == "fold"):
            extras.silent_folds.append(at)
            actions.append(Action(at, player.last_street, "fold", 0, 0, 0, False, 0))
        elif own and not (player.folded or own.all_in):
            streets = (_live_bets(hand, street) for street in range(own.street, hand.actions[-1].street + 1))
            if any(bets[at] < max(bets.values(), default=0) for bets in streets):
                extras.protected.append(at)
    actions.sort(key=lambda action: (action.action == "return", action.street))
    return hand._replace(actions=actions)


def _with_called_blind_won(hand: Hand, extras: Extras) -> Hand:
    """A room may return the whole blind of a walk, where others have its called part won."""
    *actions, last = hand.actions
    if last.action != "return" or hand.pots:
        return hand
    *_, second, first = sorted([0, 0, *_live_bets(hand, last.street).values()])
    if (called := -last.amount - (first - second)) <= 0:
        return hand
    players = list(hand.players)
    winner = hand.players[last.player]
    extras.walk = -last.amount, winner.won
    players[last.player] = winner._replace(won=winner.won + called, put_in=winner.put_in + called)
    if first > second:
        actions.append(last._replace(amount=second - first))
    return hand._replace(players=players, actions=actions, pot=hand.pot + called)
