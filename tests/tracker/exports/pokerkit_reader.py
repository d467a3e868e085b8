"""PokerKit's reader of PokerStars' layout, as a second opinion on what an exported hand says."""

import re
import warnings
from decimal import Decimal

from pokerkit.notation import PokerStarsParser


class _Reader(PokerStarsParser):
    """PokerKit's own knows no antes, and only no-limit hold'em."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante \D?(?P<ante>[0-9.]+)")
    VARIANT = re.compile(r" (?P<variant>Hold'em No Limit|Omaha Pot Limit) ")
    VARIANTS = {"Hold'em No Limit": "NT", "Omaha Pot Limit": "PO"}  # noqa: RUF012


def nets_before_rake(text):
    """By name. PokerKit plays the hand through, and awards the pots by the cards."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of the fields that it finds beyond its own format's
        (history,) = _Reader()(text, parse_value=Decimal, error_status=True)
        history.ante_trimming_status = True
        *_, state = history
    assert not state.status
    return dict(zip(history.players, state.payoffs, strict=True))
