"""A hand of any room in PokerStars' layout, which other trackers, solvers and replayers read."""

import json
from collections import Counter
from collections.abc import Iterator

import msgspec

from parsers.game.cards import each, whole_length
from parsers.game.hand import BOARD_CARDS, STREETS, Action, Hand, Player
from parsers.game.strength import describe, strength
from parsers.sites import own_exports
from parsers.sites.own_exports import Extras
from tracker.upkeep import retelling
from tracker.upkeep.pokerstars_heading import SYMBOLS, heading, money, number, one_line, table_name

_POSTS = {
    "ante": "the ante",
    "small_blind": "small blind",
    "dead_blind": "small blind",
    "big_blind": "big blind",
    "post": "big blind",
    "both_blinds": "small & big blinds",
    "button_blind": "button blind",
    "straddle": "straddle",
}
_RUNS = ("FIRST ", "SECOND ")  # the layout has no third


def as_pokerstars(played: Hand, tournament: retelling.Tournament | None = None) -> str:
    hand, extras = retelling.retell(played, tournament, played.max_seats or 10)
    hand = _in_this_layout(hand, extras)
    told = json.dumps(msgspec.to_builtins(extras))
    chat = [] if told == "{}" else [f'{own_exports.CHAT}"{told}"']
    return "\n".join(
        [*heading(hand), *_betting(hand), *_showdown(hand), *_finish(hand), *chat, *_summary(hand)]
    )


def _in_this_layout(hand: Hand, extras: Extras) -> Hand:
    """What the layout cannot hold goes to `extras`."""
    players = [p._replace(name=one_line(p.name) or f"Player {p.seat}") for p in hand.players]
    extras.names = [player.name for player in hand.players] * (players != hand.players)
    if (hand.site, hand.hand_id) != ("pokerstars", number(hand.hand_id)):
        extras.site, extras.hand_id = hand.site, hand.hand_id
    if hand.table_name != table_name(hand):
        extras.table_name = hand.table_name or ""
    if hand.kind == "cash" and hand.currency not in SYMBOLS:
        extras.currency = hand.currency
    extras.anonymous, extras.jackpot = hand.anonymous, hand.jackpot
    extras.no_blinds = not any(action.action in retelling.BLINDS for action in hand.actions)
    extras.more_boards = list(hand.other_boards[1:])
    for at, player in enumerate(players):
        if player.is_hero and (hand.all_cards_printed or hand.outcome or not player.cards):
            extras.hero = at
        if player.cards and not player.is_hero:
            if hand.all_cards_printed:
                extras.dealt[at] = player.cards
            elif not player.showed and (player.folded or player.won or not hand.pots):
                extras.held[at] = player.cards
    actions: list[Action] = []
    for action in hand.actions:
        if action.action == "post" and action.player in extras.both_blinds:
            extras.both_blinds.remove(action.player)
            action = action._replace(action="both_blinds", amount=action.amount + actions.pop().amount)
        actions.append(action)
    extras.live_posts = [action.player for action in actions if action.action == "post"]
    extras.dead_posts = [action.player for action in actions if action.action == "dead_blind"]
    return hand._replace(players=players, actions=actions)


def _cards(cards: str) -> str:
    return f"[{' '.join(each(cards))}]"


def _betting(hand: Hand) -> Iterator[str]:
    if hand.house_money:
        yield f"Cash Drop to Pot : total {money(hand.house_money, hand.currency)}"
    for street in range(len(STREETS)):
        bets, price = Counter[int](), 0
        actions = [action for action in hand.actions if action.street == street]
        posts = next((at for at, action in enumerate(actions) if action.action not in _POSTS), len(actions))
        for at, action in enumerate([*actions, None]):
            if at == posts:
                yield from _deal(hand, street, 0, bool(actions))
                price = price and max(price, hand.big_blind)  # even if the big blind is all-in for less
            if action:
                if action.action not in ("ante", "dead_blind"):
                    bets[action.player] += hand.big_blind if action.action == "both_blinds" else action.amount
                yield _action(hand, action, bets[action.player], price)
                price = max(price, bets[action.player])
    for street in range(1, len(STREETS)) if hand.other_boards else ():
        yield from _deal(hand, street, 1, False)


def _deal(hand: Hand, street: int, run: int, has_actions: bool) -> Iterator[str]:
    if not street:
        yield "*** HOLE CARDS ***"
        yield from (f"Dealt to {p.name} {_cards(p.cards)}" for p in hand.players if p.is_hero and p.cards)
        return
    boards = [board[: 2 * BOARD_CARDS[street]] for board in (hand.board, *hand.other_boards[:1])]
    board = boards[run]
    before = 2 * BOARD_CARDS[street - 1]
    is_shared = len(set(boards)) == 1
    if (board[before:] or has_actions) and not (run and is_shared):
        cards = f"{_cards(board[:before])} {_cards(board[before:])}" if before else _cards(board)
        yield f"*** {'' if is_shared else _RUNS[run]}{STREETS[street].upper()} *** {cards}"


def _action(hand: Hand, action: Action, total: int, price: int) -> str:
    """`total` is the player's bet on this street after it, and `price` the highest before it."""
    player, kind = hand.players[action.player], action.action
    chips, to = money(abs(action.amount), hand.currency), money(total, hand.currency)
    if kind == "return":
        return f"Uncalled bet ({chips}) returned to {player.name}"
    if kind in _POSTS:
        words = f"posts {_POSTS[kind]} {to if kind == 'straddle' else chips}"
    elif kind == "raise":
        words = f"raises {money(max(0, total - price), hand.currency)} to {to}"
    else:
        folds = f"folds {_cards(player.cards or '')}" if player.showed else "folds"
        words = {"call": f"calls {chips}", "bet": f"bets {chips}", "check": "checks"}.get(kind, folds)
    if action.all_in and not 0 < hand.cap < player.stack:
        words += " and is all-in"
    elif action.all_in and kind not in _POSTS:
        words += " and has reached the cap"
    return f"{player.name}: {words}"


def _made(hand: Hand, player: Player) -> str:
    cards = player.cards or ""
    is_known = len(hand.board) == 10 and len(cards) >= whole_length(hand.game)
    return describe(hand.game, strength(hand.game, cards, hand.board)) if is_known else "a hand"


def _showdown(hand: Hand) -> Iterator[str]:
    pots = retelling.paid_pots(hand)
    live = sorted((player for player in hand.players if not player.folded), key=lambda player: player.order)
    for run, title in enumerate(_RUNS if hand.other_boards else [""]):
        if hand.pots:
            yield f"*** {title}SHOW DOWN ***"
        for player in () if run else live:
            if player.showed:
                yield f"{player.name}: shows {_cards(player.cards or '')} ({_made(hand, player)})"
            elif hand.pots and not player.won:
                yield f"{player.name}: mucks hand"
        for name, pot in reversed(list(zip(_pot_names(len(pots)), pots, strict=True))):
            for award in pot.awards:
                player = hand.players[award.player]
                if min(award.run or 0, 1) == run and not retelling.cash_out(hand, player):
                    yield f"{player.name} collected {money(award.amount, hand.currency)} from {name}"
    for player in hand.players:
        if chips := retelling.cash_out(hand, player):
            paid = f"{money(chips, hand.currency)} | Cash Out Fee {money(0, hand.currency)}"
            yield f"{player.name} cashed out the hand for {paid}"
        elif chips := retelling.beside_the_pot(player):  # in the words that converters keep from GGPoker
            deal = "Receives Cashout" if chips > 0 else "Pays Cashout Risk"
            yield f"{player.name}: {deal} ({money(abs(chips), hand.currency)})"


def _pot_names(count: int) -> list[str]:
    sides = [f"side pot-{at}" for at in range(1, count)] if count > 2 else ["side pot"]
    return ["main pot", *sides] if count > 1 else ["pot"]


def _finish(hand: Hand) -> Iterator[str]:
    if not (hand.entry and hand.hero and (outcome := hand.outcome)):
        return
    name, currency, place = hand.hero.name, hand.entry.currency, outcome.place
    prize = outcome.prize and money(outcome.prize, currency)
    if outcome.bounties and (loser := retelling.knocked_out(hand)):
        yield f"{name} wins the {money(outcome.bounties, currency)} bounty for eliminating {loser.name}"
    if place == 1:
        yield f"{name} wins the tournament{f' and receives {prize}' if prize else ''} - congratulations!"
    elif place:
        ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        paid = f" and received {prize}." if prize else ""
        yield f"{name} finished the tournament in {place}{ending} place{paid}"


def _summary(hand: Hand) -> Iterator[str]:
    pots = retelling.paid_pots(hand)
    parts = "".join(
        f" {name.capitalize()} {money(sum(award.amount for award in pot.awards), hand.currency)}."
        for name, pot in zip(_pot_names(len(pots)), pots, strict=True)
        if len(pots) > 1
    )
    yield "*** SUMMARY ***"
    yield f"Total pot {money(hand.pot, hand.currency)}{parts} | Rake {money(hand.rake, hand.currency)}"
    if hand.other_boards:
        yield "Hand was run twice"
        yield from (
            f"{run}Board {_cards(b)}" for run, b in zip(_RUNS, (hand.board, *hand.other_boards), strict=False)
        )
    elif hand.board:
        yield f"Board {_cards(hand.board)}"
    for at, player in enumerate(hand.players):
        roles = ["button"] if player is retelling.button(hand) else []
        roles += [
            _POSTS[a.action] for a in hand.actions if a.player == at and a.action in retelling.BLINDS[:2]
        ]
        yield f"Seat {player.seat}: {player.name}{''.join(f' ({role})' for role in roles)} {_fate(hand, player)}"


def _fate(hand: Hand, player: Player) -> str:
    won = f"({money(player.won, hand.currency)})"
    if player.folded:
        street = STREETS[player.last_street].title()
        return f"folded on the {street}" if player.last_street else "folded before Flop"
    if hand.pots and player.showed:
        result = f"{f'won {won}' if player.won else 'lost'} with {_made(hand, player)}"
        cashed_out = " (pot not awarded as player cashed out)" if player.won else " (cashed out)"
        return f"showed {_cards(player.cards or '')} and {result}{cashed_out * bool(retelling.cash_out(hand, player))}"
    if player.won or not hand.pots:
        return f"collected {won}"
    return f"mucked {_cards(player.cards)}" if player.cards else "mucked"
