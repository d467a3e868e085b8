"""One hand saved by several people, or at several moments, as one hand that holds all that they know."""

import zlib
from collections.abc import Sequence

from parsers.game.cards import each
from parsers.game.hand import Entry, Hand, Player


def knowledge(hand: Hand) -> int:
    """Equal for copies that tell the same."""
    told = [
        (p.seat, p.cards, p.showed, p.is_hero, p.net, p.left_table, "" if p.name.isascii() else p.name)
        for p in hand.players
        if p.cards or p.net or p.is_hero or p.left_table or not p.name.isascii()
    ]
    rest = hand._replace(key=0, players=(), actions=(), pots=(), payments=(), dead_blinds=())
    return zlib.crc32(repr((sorted(told), tuple(rest))).encode())


def spelt_as(model: Hand, hand: Hand) -> Hand:
    """The hand, with the model's spelling of each name that an encoding has changed."""

    def plain(name: str) -> bytes:
        return name.encode("ascii", "ignore").replace(b"?", b"")

    right = {(player.seat, plain(player.name)): player.name for player in model.players}
    return hand._replace(
        players=[p._replace(name=right.get((p.seat, plain(p.name)), p.name)) for p in hand.players]
    )


def best_first(copies: Sequence[Hand], owners: Sequence[str], doubts: Sequence[object]) -> list[int]:
    """Their indexes, whatever order they come in. A hand has one hero: the first of `owners` who saved it.

    `doubts` tell how far each copy is from the room's own text.
    """

    def rank(at: int) -> tuple[object, ...]:
        hand = copies[at]
        name = hand.hero.name if hand.hero else None
        cards = sum(len(player.cards or "") for player in hand.players)
        side_deals = sum(player.side_deal for player in hand.players)
        owner = owners.index(name) if name in owners else len(owners)
        return (
            name is None,
            owner,
            name,
            doubts[at],
            not hand.outcome,
            -side_deals,
            -cards,
            knowledge(hand),
        )

    return sorted(range(len(copies)), key=rank)


def differ_in_money(one: Hand, other: Hand) -> bool:
    nets = [{player.seat: player.net for player in hand.players if player.net} for hand in (one, other)]
    return nets[0] != nets[1]


def merged(copies: Sequence[Hand]) -> Hand:
    """The first copy, with what the others add."""
    hand = copies[0]
    for other in copies[1:]:
        seen = {player.seat: player for player in other.players}
        players = [_with_cards_of(player, seen.get(player.seat, player)) for player in hand.players]
        board = other.board if other.board.startswith(hand.board) else hand.board
        dealt = each(board + "".join(player.cards or "" for player in players))
        if len(set(dealt)) == len(dealt):  # else the copies contradict each other
            printed = hand.all_cards_printed or other.all_cards_printed
            hand = hand._replace(players=players, board=board, all_cards_printed=printed)
        if hand.entry and other.entry:
            pairs = zip(hand.entry, other.entry, strict=True)
            entry = Entry._make([new if old is None else old for old, new in pairs])
            hand = hand._replace(entry=entry._replace(knockout=entry.knockout or other.entry.knockout))
        hand = hand._replace(
            played_at=other.played_at if hand.played_at is None else hand.played_at,
            table_name=hand.table_name or other.table_name,
            max_seats=hand.max_seats or other.max_seats,
        )
    heroes = dict.fromkeys(copy.hero.name for copy in copies if copy.hero)
    return hand._replace(other_heroes=tuple(sorted(list(heroes)[1:])))


def _with_cards_of(player: Player, other: Player) -> Player:
    own, new = each(player.cards or ""), each(other.cards or "")
    return player._replace(
        cards=other.cards if set(own) < set(new) else player.cards,
        showed=player.showed or other.showed,
        left_table=player.left_table or other.left_table,
    )
