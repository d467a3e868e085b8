"""The game and the betting structure that a header's words name."""

import re
from functools import lru_cache

from parsers.game.errors import HandError, UnsupportedGameError, quoted

_UNTRACKED = re.compile(
    r"stud|razz|draw|badugi|badacey|badeucy|lowball|courchevel|irish|pineapple|fusion|swap hold"
    r"|split (?:hold|omaha)|showtime|\bofc\b|chinese|\b7 ?card|soko",
    re.I,
)
_GAMES = (
    ("shortdeck", re.compile(r"6\+|six ?plus|short ?deck", re.I)),
    ("omaha_hilo", re.compile(r"(?:omaha|\b[PNF]?LO).*(?:hi\W?lo|h/?l\b|high.low|8|eight)", re.I)),
    ("omaha", re.compile(r"omaha|\b[PNF]LO", re.I)),
    ("holdem", re.compile(r"hold\W?em|\b[PNF]LHE?\b|all-in poker|tempest", re.I)),
)
_BETTING = (
    ("nl", re.compile(r"no.?limit|\bNL|sin l[ií]mite", re.I)),
    ("pl", re.compile(r"pot.?limit|\bPL(?!us|ay)|l[ií]mite del bote", re.I)),
    ("fl", re.compile(r"l[ií]mit|\bFL|fixed", re.I)),
)


@lru_cache(maxsize=1024)
def game(words: str) -> str:
    """The game. Pass only the words that name it: a table may be called anything.

    >>> game("5 Card Omaha Hi/Lo Pot Limit"), game("NLH")
    ('omaha_hilo', 'holdem')
    """
    if _UNTRACKED.search(words):
        raise UnsupportedGameError(words.strip()[:60])
    for name, pattern in _GAMES:
        if pattern.search(words):
            return name
    raise HandError(f"the game is not understood: {quoted(words.strip())}")


@lru_cache(maxsize=1024)
def betting(words: str) -> str | None:
    """`nl`, `pl` or `fl`; None leaves it to be told from the bets."""
    return next((name for name, pattern in _BETTING if pattern.search(words)), None)
