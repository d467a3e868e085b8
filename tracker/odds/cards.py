"""Cards as people type them."""

import re
from collections.abc import Iterable

from parsers.game.cards import each
from parsers.game.strength import RANKS
from tracker.errors import UsageError

SUITS = "cdhs"
GAMES = ("holdem", "shortdeck", "omaha", "omaha_hilo")
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, " ,[]-\ufe0f\ufe0e")
_CARD = re.compile(r"(?:10|.).?")


def plain(text: str) -> str:
    return text.translate(_PLAIN).replace("10", "T")


def is_cards(text: str) -> bool:
    return bool(re.fullmatch(r"(?:[2-9TJQKA][CDHS])+", plain(text).upper()))


def parse(text: str) -> str:
    """
    >>> parse("ah 10H, K♠")
    'AhThKs'
    """
    cards = ""
    for typed in _CARD.findall(plain(text)):
        card = typed[0].upper() + typed[1:].lower()
        if len(card) < 2 or card[0] not in RANKS or card[1] not in SUITS:
            raise UsageError(
                f"{typed!r} in {text!r} is not a card. Type a rank (2-9, T, J, Q, K, "
                "A) and a suit (c, d, h, s)."
            )
        cards += card
    return cards


def deck(game: str) -> list[str]:
    return [rank + suit for rank in RANKS[4 if game == "shortdeck" else 0 :] for suit in SUITS]


def unseen(game: str, seen: str) -> list[str]:
    gone = set(each(seen))
    return [card for card in deck(game) if card not in gone]


def check(game: str, groups: Iterable[str]) -> None:
    """Name a card that is used twice, or that this game's deck lacks."""
    cards, allowed = each("".join(groups)), deck(game)
    for card in cards:
        if cards.count(card) > 1:
            raise UsageError(f"{card} is used twice. Each card can be in one place only.")
        if card not in allowed:
            raise UsageError(f"{card} is not in a short deck, which runs from six to ace.")


def mask(cards: str) -> int:
    """A bit per card, with each suit's ranks in 16 bits of their own."""
    return sum([_BITS[cards[at : at + 2]] for at in range(0, len(cards), 2)])


NUMBERS = {rank + suit: 16 * s + r for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}
_BITS = {card: 1 << number for card, number in NUMBERS.items()}


def board_numbers(board: str) -> list[int]:
    """In five places, with 0 where no card is dealt yet."""
    return [NUMBERS.get(board[at : at + 2], 0) for at in range(0, 10, 2)]
