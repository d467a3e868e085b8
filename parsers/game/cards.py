"""Cards are two characters each, run together: `AhTd2c`."""


def whole_length(game: str) -> int:
    """The fewest characters that a whole holding has."""
    return 8 if game.startswith("omaha") else 4


def each(text: str) -> list[str]:
    """
    >>> each("AhTd")
    ['Ah', 'Td']
    """
    return [text[at : at + 2] for at in range(0, len(text), 2)]
