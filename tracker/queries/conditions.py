"""The pieces that filters are made of: typed values read into SQL conditions, with the values bound."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from parsers.game.cards import each
from parsers.game.chips import CENT, UNIT
from parsers.game.errors import HandError
from parsers.text import money
from tracker.errors import UsageError, one_of

Condition = tuple[str, dict[str, Any]]

_SPAN = re.compile(r"(\d*\.?\d+)(%?)(?:(\+)|-(\d*\.?\d+)(%?))?")
_STEP = re.compile(
    r"(preflop|flop|turn|river)\.(unopened|limp|raise|[34]-bet|none|bet)\.(fold|check|call|bet|raise)(\.[A-Z+\d]{2,5})?"
)
_LONGEST_PATH = 40
_UNBOUNDED = 1e18


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def chosen(text: str, choices: Sequence[str], what: str) -> list[str]:
    """Spaces, hyphens and underscores are all one: `top pair`, `3bet`."""
    plain = {re.sub("[-_ ]", "", choice).lower(): choice for choice in choices}
    return [
        plain.get(re.sub("[-_ ]", "", word).lower()) or one_of(word, choices, what) for word in words(text)
    ]


def among(column: str, name: str, values: Iterable[Any]) -> Condition:
    """A parameter per value, which DuckDB can push down into the Parquet scan."""
    bound = {f"{name}_{n}": value for n, value in enumerate(values, 1)}
    return f"{column} IN ({', '.join(f'${key}' for key in bound)})", bound


def any_of(found: Sequence[Condition]) -> Condition:
    values = {key: value for _, bound in found for key, value in bound.items()}
    return " OR ".join(sql for sql, _ in found), values


def spans(column: str, name: str, text: str) -> Condition:
    """Whole numbers and stacks: 6, 10-20 or 100+, with both ends included."""
    return any_of(
        [
            _span(column, f"{name}_{n}", *_ends(word, "6, 10-20 or 100+"))
            for n, word in enumerate(_listed(text))
        ]
    )


def _listed(text: str) -> list[str]:
    """Commas separate numbers, but the one in 0,5 or 1,05 can only be a decimal one."""
    return words(re.sub(r"(?<![\d.])0,(?=\d)|(?<=\d),(?=0\d(?!\d))", lambda found: found[0][:-1] + ".", text))


def shares(column: str, name: str, text: str, named: dict[str, tuple[float, float]]) -> Condition:
    """Of the pot: 0.5, 50%, 50-75% or 1+. One number takes a tenth either way, since bets are rounded to chips."""
    found = []
    for n, word in enumerate(_listed(text)):
        if word.lower() in named:
            found.append(_span(column, f"{name}_{n}", *named[word.lower()], below="<"))
            continue
        least, most = _ends(word, f"0.5, 50-75%, 1+ or {', '.join(named)}")
        if "%" not in word and (least if most == _UNBOUNDED else most) >= 20:  # nobody means 50 times the pot
            least, most = least / 100, most if most == _UNBOUNDED else most / 100
        slack = 0.1 * least if least == most else 1e-9
        found.append(_span(column, f"{name}_{n}", least - slack, most + slack))
    return any_of(found)


def _ends(word: str, examples: str) -> tuple[float, float]:
    found = _SPAN.fullmatch(re.sub(r"\s|bb|-?max", "", word.lower()))
    if not found or float(found[4] or found[1]) < float(found[1]):
        raise UsageError(f"{word!r} is not a number or a span. Try {examples}.")
    scale = 100 if found[2] or found[5] else 1
    return float(found[1]) / scale, _UNBOUNDED if found[3] else float(found[4] or found[1]) / scale


def _span(column: str, name: str, least: float, most: float, below: str = "<=") -> Condition:
    bound = {f"{name}_from": float(least), f"{name}_to": float(most)}
    return f"{column} >= ${name}_from AND {column} {below} ${name}_to", bound


def _blinds(text: str) -> list[int] | None:
    """The big blind, after the small one if that is given."""
    if named := re.fullmatch(r"(?i)(?:(?:NLH?E?|PLO?) ?(\d+)|(\d+) ?(?:NL|PLO?))", text.strip()):
        return [int(named[1] or named[2]) * CENT]
    try:
        return list(map(money.amount, text.split("/"))) if text.count("/") < 2 else None
    except HandError:
        return None


def stakes(text: str) -> Condition:
    # A comma is part of an amount (0,01/0,02 or 500/1,000) wherever it can be read so.
    typed = [one for part in re.split(r",\s", text) for one in ([part] if _blinds(part) else words(part))]
    found = []
    for n, stake in enumerate(typed):
        if not (blinds := _blinds(stake)):
            raise UsageError(f"{stake!r} is not a stake. Try 0.01/0.02, 0.02 or NL2.")
        given = dict(zip(("big_blind", "small_blind"), reversed(blinds), strict=False))
        bound = {f"{column}_{n}": Decimal(units) / UNIT for column, units in given.items()}
        found.append((" AND ".join(f"{column} = ${column}_{n}" for column in given), bound))
    return any_of(found)


def hole_cards(text: str) -> Condition:
    """Commas separate alternatives: `Ah,Kh` is either card, and `AhKh` both."""
    from tracker.odds import cards, ranges

    found, in_range = [], []
    for n, word in enumerate(words(text)):
        if cards.is_cards(word):
            held = each(cards.parse(word))
            if len(set(held)) < len(held):
                raise UsageError(f"{word!r} holds the same card twice.")
            bound = {f"card_{n}_{k}": card for k, card in enumerate(held)}
            found.append((" AND ".join(f"contains(cards, ${key})" for key in bound), bound))
        else:
            in_range.append(word)
    holdings = set(ranges.parse(",".join(in_range))) if in_range else set()
    hands = {ranges.starting_hand(holding) for holding in holdings}
    whole = sorted(hand for hand in hands if holdings.issuperset(ranges.combinations_of(hand)))
    single = sorted(c for h in holdings if ranges.starting_hand(h) not in whole for c in (h, h[2:] + h[:2]))
    lists = (("starting_hand", "hand", whole), ("cards", "holding", single))
    return any_of([*found, *(among(*what) for what in lists if what[2])])


def line(text: str) -> Condition:
    """The start of the player's line in the hand: `?` is any one action, and `*` any rest of a street."""
    patterns = []
    for word in words(text.lower().replace(" ", "")):
        if not re.fullmatch(r"[fxcbr/?*]{1,60}", word):
            raise UsageError(
                f"{word!r} is not a line. Use f x c b r, with / between streets, such as r/b/xc."
            )
        patterns.append(word.replace("*", "[^/]*").replace("?", "[^/]"))
    sql = "(hand_key, seat) IN (SELECT hand_key, seat FROM decisions WHERE regexp_matches(line, $line))"
    return sql, {"line": f"^(?:{'|'.join(patterns)})"}


def path(text: str) -> Condition:
    """Each step is street.facing.action, and then perhaps the position whose bet was faced."""
    found = []
    for nth, step in enumerate(words(text), 1):
        if not _STEP.fullmatch(step) or nth > _LONGEST_PATH:
            raise UsageError(f"{step!r} is not a step of a path. Try preflop.raise.call, or the Study page.")
        parts = dict(zip(("street", "facing", "action", "aggressor_position"), step.split("."), strict=False))
        tests = " AND ".join(f"{column} = $path_{nth}_{column}" for column in parts)
        found.append((f"nth = {nth} AND {tests}", {f"path_{nth}_{column}": v for column, v in parts.items()}))
    sql, bound = any_of(found)
    steps = f"SELECT hand_key, seat FROM decisions WHERE {sql} GROUP BY ALL HAVING count(*) = {len(found)}"
    return f"(hand_key, seat) IN ({steps})", bound


def flag(sql: str, text: str) -> Condition:
    is_on = one_of(text, ("true", "yes", "on", "1", "false", "no", "off", "0"), "answer") in (
        "true",
        "yes",
        "on",
        "1",
    )
    return sql if is_on else f"NOT ({sql})", {}
