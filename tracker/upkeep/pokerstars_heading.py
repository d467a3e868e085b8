"""The header and the seats of a hand in PokerStars' layout, and how that layout prints numbers."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from parsers.game.chips import UNIT
from parsers.game.hand import PLAY_MONEY, Entry, Hand
from parsers.game.keys import digest
from tracker.upkeep import retelling

_GAMES = {"holdem": "Hold'em", "shortdeck": "6+ Hold'em", "omaha": "Omaha", "omaha_hilo": "Omaha Hi/Lo"}
_BETTING = {"nl": "No Limit", "pl": "Pot Limit", "fl": "Limit"}
SYMBOLS = {"USD": "$", "CAD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
_NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x85\xa0\u2009\u2028\u2029\u202f\ufeff]")
_UNDATED = datetime(2000, 1, 1, 12, tzinfo=UTC)


def money(chips: int, currency: str | None) -> str:
    """Never with three decimals, which would pass for thousands.

    >>> money(15_000, "USD"), money(20_000, "chips"), money(11_250, "USDT")
    ('$1.50', '2', '1.1250')
    """
    digits = re.sub(r"\.0000$|(?<=\.\d\d)00$", "", f"{chips // UNIT}.{chips % UNIT:04}")
    return SYMBOLS.get(currency or "", "") + digits


def number(printed: str) -> str:
    """Readers expect an id to be a number that fits in 64 bits.

    >>> number("RC1234"), number("81685504-36"), number("0n2k46zhcw6m").isdigit()
    ('1234', '8168550436', True)
    """
    digits = re.sub("^[A-Z]+|-", "", printed)
    return digits if re.fullmatch("[0-9]{1,18}", digits) else str(digest(printed.encode()) % 10**15)


def one_line(text: str | None) -> str:
    return _NOT_IN_A_LINE.sub(" ", text or "").strip()


def table_name(hand: Hand) -> str:
    """In a tournament, readers expect its number and then the table's."""
    if hand.entry:
        return f"{number(hand.entry.tournament_id)} {['1', *re.findall('[0-9]+', hand.table_name or '')][-1]}"
    return one_line(hand.table_name) or "Unnamed"


def heading(hand: Hand) -> Iterator[str]:
    time = _UNDATED if hand.played_at is None else datetime.fromtimestamp(hand.played_at, UTC)
    clocks = (
        f"{time:%Y/%m/%d %H:%M:%S} UTC [{time.astimezone(ZoneInfo('America/New_York')):%Y/%m/%d %H:%M:%S} ET]"
    )
    if hand.entry:
        tournament = f"Tournament #{number(hand.entry.tournament_id)}, {_price(hand.entry)}"
        level = f"{tournament}{_game(hand)} - Level I ({_stakes(hand)})"
    else:
        dash = " -" if hand.cap else ""
        code = "" if hand.currency == PLAY_MONEY else f"{dash} {hand.currency}"
        level = f" {_game(hand)} ({_stakes(hand)}{code})"
    yield f"PokerStars Hand #{number(hand.hand_id)}: {level} - {clocks}"
    size = hand.max_seats or max(9, *(player.seat for player in hand.players))
    play = " (Play Money)" if hand.currency == PLAY_MONEY else ""
    yield f"Table '{table_name(hand)}' {size}-max{play} Seat #{retelling.button(hand).seat} is the button"
    for player in hand.players:
        bounty = (
            f", {money(player.bounty, hand.entry.currency)} bounty" if hand.entry and player.bounty else ""
        )
        yield f"Seat {player.seat}: {player.name} ({money(player.stack, hand.currency)} in chips{bounty})"


def _game(hand: Hand) -> str:
    held = max(len(player.cards or "") for player in hand.players) // 2
    game = f"{_GAMES[hand.game]} {_BETTING[hand.betting]}"
    return f"{held} Card {game}" if held > 4 else game


def _price(entry: Entry) -> str:
    if entry.buy_in is None:
        return ""
    if not entry.buy_in and not entry.fee:
        return "Freeroll  "
    bounty, fee = entry.bounty_buy_in, entry.fee or 0
    parts = [entry.buy_in - bounty, bounty, fee] if bounty else [entry.buy_in, fee]
    code = f" {entry.currency}" if entry.currency not in (None, PLAY_MONEY) else ""
    return f"{'+'.join(money(part, entry.currency) for part in parts)}{code} "


def _stakes(hand: Hand) -> str:
    small, big, ante, cap, big_bet = (
        money(chips, hand.currency)
        for chips in (hand.small_blind, hand.big_blind, hand.ante, hand.cap, 2 * hand.big_blind)
    )
    if any(action.action == "button_blind" for action in hand.actions):
        return f"Button Blind {big} - Ante {ante}"
    stakes = f"{big}/{big_bet}" if hand.betting == "fl" else f"{small}/{big}"
    return f"{stakes} - {cap} Cap" if hand.cap else stakes
