"""What a stat's value says of a player. The rules of the profiles are in `sql/views/macros.sql`."""

from typing import NamedTuple

from tracker.settings import Profiles


class Verdict(NamedTuple):
    word: str  # so that colour is never the only cue
    tone: str  # good, bad or plain


def verdict(stat: str, value: float | None, limits: Profiles) -> Verdict | None:
    """What a VPIP, AF or WTSD says of a player."""
    if value is None:
        return None
    if stat == "vpip":
        if value < limits.tight_under or value > limits.loose_over:
            return Verdict("tight", "good") if value < limits.tight_under else Verdict("loose", "bad")
        return Verdict("neutral" if value < limits.slightly_loose_from else "slightly loose", "plain")
    if stat == "af":
        if value < limits.passive_under:
            return Verdict("passive", "bad")
        return (
            Verdict("aggressive", "good") if value > limits.aggressive_over else Verdict("neutral", "plain")
        )
    if stat == "wtsd":
        return Verdict("overplay", "bad") if value > limits.overplay_over else Verdict("solid", "good")
    return None
