"""Hold'em starting hands (`AKs`) and ranges of them (`QQ+,AKs,A5s-A2s`, `15%`)."""

import re
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from itertools import combinations, groupby, product

from parsers.game.strength import RANKS
from tracker.errors import UsageError
from tracker.odds import cards

ALL_COMBINATIONS = 1326
ANY = ("random", "any", "xx", "*", "?", "??")
_HAND = r"([2-9TJQKA])([2-9TJQKA])([SO]?)"
_TERM = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?")
_PERCENT = re.compile(r"(?:TOP)?(\d+(?:\.\d+)?)%")
_HIGH_FIRST = RANKS[::-1]

# The usual chart: pairs on the diagonal, suited hands above it.
GRID = tuple(
    tuple(
        a + b if row == col else a + b + "s" if row < col else b + a + "o"
        for col, b in enumerate(_HIGH_FIRST)
    )
    for row, a in enumerate(_HIGH_FIRST)
)


@cache
def by_strength() -> tuple[str, ...]:
    """The 169 starting hands, by exact equity against one random hand. A test recomputes the list."""
    return tuple((files("tracker.odds") / "preflop_order.csv").read_text("ascii").split()[1:])


def starting_hand(hole: str) -> str:
    """
    >>> starting_hand("2dAd"), starting_hand("7c7h")
    ('A2s', '77')
    """
    high, low = sorted(hole[::2], key=_HIGH_FIRST.index)
    if high == low:
        return high + low
    return high + low + ("s" if hole[1] == hole[3] else "o")


def combinations_of(hand: str) -> list[str]:
    if len(hand) == 2:
        suits = list(combinations(cards.SUITS, 2))
    else:
        suits = [(a, b) for a, b in product(cards.SUITS, repeat=2) if (a == b) == (hand[2] == "s")]
    return [hand[0] + a + hand[1] + b for a, b in suits]


def parse(text: str) -> list[str]:
    """The combinations in a range, each with its higher card first.

    >>> len(parse("QQ+,AKs,A5s-A2s"))
    38
    """
    found: list[str] = []
    tidy = re.sub(r"\s*-\s*", "-", re.sub(r"\s+(?=[%+])", "", text))
    for term in filter(None, re.split(r"[,;\s]+", tidy)):
        if cards.is_cards(term) and len(hole := cards.parse(term)) == 4:
            cards.check("holdem", [hole])
            found += [c for c in combinations_of(starting_hand(hole)) if c in (hole, hole[2:] + hole[:2])]
        else:
            found += [combination for hand in _hands(term) for combination in combinations_of(hand)]
    if not found:
        raise UsageError(f"The range {text!r} holds no hands. Try QQ+,AKs,A5s-A2s or 15%.")
    return list(dict.fromkeys(found))


def written(hands: Collection[str]) -> str:
    """Starting hands as a range that `parse` reads.

    >>> written(["AA", "KK", "99", "A5s", "A4s", "KQo", "KJo"])
    'KK+,99,A5s-A4s,KJo+'
    """
    families = [[rank * 2 for rank in _HIGH_FIRST]]
    families += [
        [high + low + kind for low in _HIGH_FIRST[at + 1 :]]
        for kind in "so"
        for at, high in enumerate(_HIGH_FIRST)
    ]
    terms = []
    for family in families:
        for run in (list(run) for is_in, run in groupby(family, hands.__contains__) if is_in):
            span = f"{run[-1]}+" if run[0] == family[0] else f"{run[0]}-{run[-1]}"
            terms.append(span if len(run) > 1 else run[0])
    return ",".join(terms)


def _hands(typed: str) -> list[str]:
    term = typed.upper()
    if typed.lower() in ANY:
        return list(by_strength())
    if (percent := _PERCENT.fullmatch(term)) and 0 < float(percent[1]) <= 100:
        return _top(float(percent[1]))
    found = _TERM.fullmatch(term.replace("10", "T"))
    problem = UsageError(f"{typed!r} is not a hand or a range. Try AhKh, QQ+,AKs,A5s-A2s or 15%.")
    if not found:
        raise problem
    high, low = sorted(map(RANKS.index, found.group(1, 2)), reverse=True)
    end_high, end_low = high, low
    if found[4]:
        end_high, end_low = (12, 12) if high == low else (high, high - 1)
    elif found[5]:
        end_high, end_low = sorted(map(RANKS.index, found.group(5, 6)), reverse=True)
    sliding = end_high != high  # both cards move, as in 99-66 or T9s-65s
    if (high == low and found[3]) or (found[5] and found[7] != found[3]):
        raise problem
    if (sliding and end_high - end_low != high - low) or (high == low) != (end_high == end_low):
        raise problem
    kinds = [""] if high == low else list((found[3] or "so").lower())
    kickers = range(min(low, end_low), max(low, end_low) + 1)
    return [RANKS[k + high - low if sliding else high] + RANKS[k] + kind for k in kickers for kind in kinds]


def _top(percent: float) -> list[str]:
    """The strongest hands whose combinations come nearest to this share."""
    hands: list[str] = []
    wanted = percent / 100 * ALL_COMBINATIONS
    for hand in by_strength():
        size = len(combinations_of(hand))
        if hands and wanted < size / 2:
            break
        hands.append(hand)
        wanted -= size
    return hands
