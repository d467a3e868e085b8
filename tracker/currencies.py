"""Currencies by the codes, signs and names that people type. Babel knows those of states."""

from collections.abc import Collection
from functools import cache

from parsers.text import money
from tracker.errors import UsageError

STABLECOINS = ("USDT", "USDC", "DAI")
COINS = ("BTC", "MBTC", "ETH", "LTC", "BCH", "BNB", "SOL", "XRP", "TRX", "TON", "XMR", "DOGE", "CHP")
# What they mean at a poker table, whoever else uses the word.
_USUAL = {
    **{sign: code for sign, code in money.SYMBOLS.items() if sign != "¥"},  # the yuan's, and the yen's
    "DOLLAR": "USD",
    "BUCK": "USD",
    "EURO": "EUR",
    "POUND": "GBP",
    "RUPEE": "INR",
    "RS": "INR",
    "C$": "CAD",
    "AU$": "AUD",
    "₿": "BTC",
    "BITCOIN": "BTC",
    "TETHER": "USDT",
    "RMB": "CNY",
    **{code: code for code in (*money.SYMBOLS.values(), *STABLECOINS, *COINS)},
}
_OLDEST_YEAR = 2010  # an older currency's code is more likely a slip of the finger


@cache
def _of_states() -> dict[str, str]:
    from babel.core import Locale, get_global

    codes = {
        code
        for periods in get_global("territory_currencies").values()
        for code, _, end, is_tender in periods
        if is_tender and (not end or end[0] >= _OLDEST_YEAR)
    }
    words = [*Locale("root").currency_symbols.items(), *Locale("en").currencies.items()]
    return {word.upper(): code for code, word in [*words, *zip(codes, codes, strict=True)] if code in codes}


def named(text: str) -> str | None:
    """
    >>> [named(text) for text in ("€", "euros", "hk$", "Mexican pesos", "btc", "EUT")]
    ['EUR', 'EUR', 'HKD', 'MXN', 'BTC', None]
    """
    word = text.strip().upper()
    one = word.removesuffix("S") if len(word) > 4 else word
    return _USUAL.get(one) or _of_states().get(word) or _of_states().get(one)


def code(text: str, own: Collection[str] = ()) -> str:
    """`own` are the names that the user has given a rate, which make a currency of any code."""
    word = text.strip().upper()
    if found := named(word):
        return found
    if word != "PLAY" and len(word) in (3, 4) and word in map(str.upper, own):
        return word
    if word == "¥":
        raise UsageError("¥ could mean two things. Write CNY or JPY.")
    raise UsageError(
        f"{text.strip()!r} is not a currency. Try a code such as EUR or USD, or give it a rate in the settings."
    )


def has_thousandths(currency: str) -> bool:
    """Whether 1.250 of it is an everyday amount."""
    from babel.numbers import get_currency_precision

    return currency in COINS or get_currency_precision(currency) > 2
