"""Tell hands that cannot be read from text that is no hand history, so that none is passed over in silence."""

import re

# Each is a different thing that hand histories say, in prose or as a document's field.
_SIGNS = [
    re.compile(sign, re.IGNORECASE | re.MULTILINE)
    for sign in (
        r"^\W{0,4}(?:seat|asiento|si[eè]ge|место|platz|posto|lugar) ?#?\d{1,4}\b|[\"<_ ]seat\w{0,8}\"? ?[:=>]",
        r"(?:small|big)[ _-]?blind|\bposts? (?:the )?(?:sb|bb|ante|blind)|\"[sb]b\" ?:",
        r"\bfold(?:s|ed)?\b",
        r"hole[ _-]?cards|pocket ?cards|\bdealt\b|\bpre-?flop\b|\bdealing\b",
        r"total pot|\bpot\"? ?[:=(]|\brake\b|\bcollected\b|\bshow ?down\b",
        r"\b(?:hand|game|round|stage)[ _]?(?:#|id\b|no\b|number|history)",
    )
]
# Prose about poker has the words too, but no cards and no list of seats.
_CARDS = re.compile(
    r"(?<!\w)(?:(?:[2-9TJQKA]|10)[cdhsCDHS♠♥♦♣][\"', ]{0,4}){2}|(?<!\w)(?:[CDHS](?:[2-9TJQKA]|10)[\"', ]{1,4}){2}"
)
_SUMMARY = re.compile(r"(?is)(?=.*tournament)(?=.*buy-?in\"? ?:)(?=.*(?:finished|prize ?pool))")
_SAMPLE = 20_000


def looks_like_a_hand(text: str) -> bool:
    """
    >>> looks_like_a_hand("Seat 1: Ann (90)\\nSeat 2: Bob (80)\\nAnn: posts small blind 1")
    True
    >>> looks_like_a_hand("Fold more from the big blind, and mind the rake.")
    False
    """
    text = text[:_SAMPLE]
    if len(_SIGNS[0].findall(text)) > 1:
        return sum(bool(sign.search(text)) for sign in _SIGNS) >= 2
    return bool(_CARDS.search(text)) and sum(bool(sign.search(text)) for sign in _SIGNS) >= 3


def why_unread(text: str) -> str | None:
    """The reason to give for a file in no known format; None if it does not seem to be about hands."""
    if looks_like_a_hand(text):
        first = next(line.strip() for line in text.splitlines() if line.strip())
        return f'these look like hands from a room or in a layout that is not read: "{first[:60]}"'
    if _SUMMARY.match(text[:_SAMPLE]):
        return "this looks like a tournament summary from a room or in a layout that is not read"
    return None
