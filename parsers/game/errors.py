"""Why a hand cannot be stored. Readers raise these; `parsers.reading` turns them into values."""


class HandError(ValueError):
    """The text is not a sound hand. The message is written for a player."""


class CutOffError(HandError):
    """The text stops before the hand does; the client may still be writing it."""

    def __init__(self, reason: str = "the hand is cut off before its end") -> None:
        super().__init__(reason)


class UnsupportedGameError(HandError):
    """A sound hand of a game that is not tracked, such as stud or draw."""

    def __init__(self, game: str) -> None:
        super().__init__(f"{game} is not a tracked game")


def quoted(text: str) -> str:
    """Enough of a line to recognise it in a reason."""
    return f'"{text[:80]}..."' if len(text) > 80 else f'"{text}"'
