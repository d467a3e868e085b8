"""Settle a draft into a `Hand`. Nothing here knows which room wrote it."""

from hashlib import blake2b

from parsers import limits
from parsers.betting import Betting
from parsers.dealing import CARD_VERBS, Cards
from parsers.errors import CutOffError, HandError, quoted
from parsers.events import TABLE, Draft, Verb
from parsers.formats import Context
from parsers.model import BOARD_CARDS, CHIPS, PLAY_MONEY, Hand, Outcome, Player
from parsers.payout import Sums, pay_out
from parsers.seating import arrange

_DEALS_IN = frozenset({Verb.FOLD, Verb.CHECK, Verb.MATCH, Verb.DEALT, Verb.HOLDS})
_DEALS_IN_WITH_CHIPS = frozenset({
    Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BUTTON_BLIND, Verb.POST, Verb.DEAD,
    Verb.BOTH_BLINDS, Verb.STRADDLE, Verb.CALL, Verb.ADD, Verb.TOTAL, Verb.RAISE_BY,
})  # fmt: skip
_LAST_ONE_COUNTS = frozenset({Verb.POT, Verb.BUTTON, Verb.PLACE, Verb.FINAL_STACK})
_new = tuple.__new__


def settle(draft: Draft, context: Context) -> Hand:
    """Replay the draft and check it; raise `HandError` if it is not a sound hand."""
    seats = draft.seats
    dealt_in = _dealt_in(draft)
    betting = Betting(draft, dealt_in)
    betting.replay()
    cards, sums = _gather(betting)
    game = cards.checked_game(draft.game, draft.conventions.game_from_cards)
    payout = pay_out(betting, sums)
    last_street = _last_street(betting, cards.board)
    button = sums[Verb.BUTTON][TABLE] if Verb.BUTTON in sums else draft.button
    ring, positions = arrange(betting, dealt_in, button)
    hero = _hero(draft, cards, context)
    small_blind, big_blind, ante = _blinds(betting)

    # Players are renumbered, since seats that were not dealt in get no row.
    actions, pots = betting.actions, payout.pots
    if len(dealt_in) < len(seats):
        index = {old: new for new, old in enumerate(dealt_in)}
        actions = [action._replace(player=index[action.player]) for action in actions]
        pots = tuple(pot._replace(contenders=tuple(index[old] for old in pot.contenders)) for pot in pots)
    players, folds, left = [], betting.fold_street, sums.get(Verb.LEAVE, ())
    whole_hand = max([8 if game.startswith("omaha") else 4, *map(len, cards.hole.values())])
    for player in dealt_in:
        number, name, stack = seats[player]
        order, hole = ring.index(player), cards.hole.get(player)
        row = (
            number, name, stack, positions[order], order, player == hero, hole,
            cards.showed.get(player, 0) >= whole_hand, payout.put_in[player],
            payout.won.get(player, 0), payout.nets[player], folds.get(player, last_street),
            player in folds, player in left,
        )  # fmt: skip
        players.append(_new(Player, row))

    entry = draft.entry
    return Hand(
        key=_key(draft, players),
        site=draft.site,
        hand_id=draft.hand_id,
        played_at=context.timestamp(draft.time, draft.site, draft.conventions.time_zone),
        kind="tournament" if entry else "cash" if draft.currency else "play",
        game=game,
        betting=draft.betting or _betting_structure(betting, big_blind, game),
        currency=CHIPS if entry else draft.currency or PLAY_MONEY,
        small_blind=small_blind,
        big_blind=big_blind,
        ante=ante,
        antes=ante * len(set(betting.posters.get(Verb.ANTE, ()))),
        table_name=draft.table_name,
        max_seats=draft.max_seats if draft.max_seats and draft.max_seats <= limits.SEATS else None,
        board=cards.board[: 2 * BOARD_CARDS[last_street]],
        other_boards=cards.reruns() if cards.other_boards else (),
        pot=payout.pot,
        rake=payout.fees,
        house_money=payout.house,
        side_deal=payout.side_deal,
        anonymous=draft.anonymous,
        all_cards_printed=len(cards.dealt_to) == len(dealt_in),
        players=tuple(players),
        actions=actions,
        pots=pots,
        entry=entry,
        outcome=_outcome(sums, hero) if entry and hero is not None else None,
    )


def _dealt_in(draft: Draft) -> list[int]:
    seats, found = draft.seats, set()
    for player, (verb, chips, _, _) in draft.events:
        if verb in _DEALS_IN or (chips and verb in _DEALS_IN_WITH_CHIPS):
            found.add(player)
        elif verb is Verb.CANCELLED:
            raise HandError("the room cancelled this hand")
    if TABLE in found:
        raise HandError("someone who is not seated acts")
    if len(found) < 2:
        raise CutOffError("fewer than two players take part; the hand may be cut off")
    if len(found) > limits.SEATS:
        raise HandError(f"more than {limits.SEATS} players take part")
    if len({seats[player].number for player in found}) < len(found):
        raise HandError("two players sit in one seat")
    names = {seats[player].name for player in found}
    if len(names) < len(found):
        raise HandError("two players have the same name")
    longest = max(*names, draft.hand_id, draft.table_name or "", key=len)
    if len(longest) > limits.FIELD_CHARACTERS:
        raise HandError(f"{quoted(longest)} is longer than {limits.FIELD_CHARACTERS} characters")
    return sorted(found)


def _gather(betting: Betting) -> tuple[Cards, Sums]:
    cards = Cards()
    sums: Sums = {}
    for player, event in betting.rest:
        verb = event[0]
        if verb in CARD_VERBS:
            cards.note(player, event)
        elif verb in sums and verb not in _LAST_ONE_COUNTS:
            sums[verb][player] = sums[verb].get(player, 0) + event[1]
        else:
            sums.setdefault(verb, {})[player] = event[1]
    return cards, sums


def _last_street(betting: Betting, board: str) -> int:
    """Where the hand ended. Cards turned up for fun after the last fold are no part of it."""
    street = 3 if len(betting.live) > 1 else max(betting.fold_street.values(), default=0)
    printed = betting.street if betting.draft.conventions.run_outs_omitted else street
    if len(board) < 2 * BOARD_CARDS[min(street, printed)]:
        raise CutOffError("board cards are missing")
    return street


def _hero(draft: Draft, cards: Cards, context: Context) -> int | None:
    if draft.hero is not None:
        return draft.hero
    if len(cards.dealt_to) == 1:
        return cards.dealt_to[0]
    names = context.heroes.get(draft.site, ())
    return next((player for player, seat in enumerate(draft.seats) if seat.name in names), None)


def _blinds(betting: Betting) -> tuple[int, int, int]:
    """The level's small blind, big blind and ante, even where a short stack posted less."""
    draft, full = betting.draft, betting.full_posts
    ante = full.get(Verb.ANTE) or (max(draft.ante, *betting.antes) if Verb.ANTE in betting.posters else 0)
    small = full.get(Verb.SMALL_BLIND) or draft.small_blind
    big = betting.big_blind or 2 * small
    if not big:
        raise HandError("the big blind is neither posted nor stated")
    return (0 if Verb.BUTTON_BLIND in betting.posters else small or big // 2), big, ante


def _betting_structure(betting: Betting, big_blind: int, game: str) -> str:
    """For rooms that do not say: fixed if every wager was the fixed size, else the game's usual."""
    wagers = [
        (action.amount - action.to_call, action.street)
        for action in betting.actions
        if action.action in ("bet", "raise") and not action.all_in
    ]
    if len(wagers) > 1 and all(size == big_blind * (1 + (street > 1)) for size, street in wagers):
        return "fl"
    return "pl" if game.startswith("omaha") else "nl"


def _key(draft: Draft, players: list[Player]) -> int:
    """Site, id, seats and stacks. Only ASCII counts, so that the file's encoding cannot matter."""
    seats = sorted([f"{p[0]}:{p[2]}:{'' if draft.anonymous else p[1]}" for p in players])
    text = f"{draft.site}|{draft.hand_id}|{'|'.join(seats)}"
    return digest(text.encode("ascii", "ignore").replace(b"?", b""))


def digest(data: bytes) -> int:
    """A stable 63-bit hash. Stored keys depend on it, so it can never change."""
    return int.from_bytes(blake2b(data, digest_size=8).digest()) >> 1


def _outcome(sums: Sums, hero: int) -> Outcome | None:
    own = {verb: amounts[hero] for verb, amounts in sums.items() if hero in amounts}
    finished = not own.keys().isdisjoint(
        (Verb.FINISHED, Verb.PLACE, Verb.CHAMPION, Verb.PRIZE, Verb.TICKET, Verb.UNPRICED_PRIZE)
    )
    if not finished and Verb.BOUNTY not in own and Verb.REBUY not in own:
        return None
    unpriced = Verb.UNPRICED_PRIZE in own or (Verb.CHAMPION in own and Verb.TICKET not in own)
    return Outcome(
        finished=finished,
        place=1 if Verb.CHAMPION in own else own.get(Verb.PLACE),
        prize=own.get(Verb.PRIZE, 0 if finished and not unpriced else None),
        ticket=own.get(Verb.TICKET, 0),
        bounties=own.get(Verb.BOUNTY, 0),
        rebuy_cost=own.get(Verb.REBUY, 0),
    )
