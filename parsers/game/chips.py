"""Amounts are integers of 1/10,000, so that sums are exact."""

from decimal import Decimal

UNIT = 10_000
CENT = 100
UNKNOWN_STACK = 10**17  # more than any bet, for formats that may leave a stack out


def shown(units: int) -> str:
    """An amount for a rejection's reason."""
    return f"{Decimal(units) / UNIT:,f}"
