"""A hand as an Open Hand History of version 1.4.6, which other trackers read."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import msgspec

from parsers.game import limits
from parsers.game.cards import each
from parsers.game.chips import UNIT
from parsers.game.hand import BOARD_CARDS, CHIPS, PLAY_MONEY, STREETS, Entry, Hand
from parsers.sites import own_exports
from tracker.upkeep import retelling

Fields = dict[str, Any]

_ACTIONS = {
    "ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "button_blind": "Post BB",
    "post": "Post Extra Blind",
    "dead_blind": "Post Dead",
    "straddle": "Straddle",
    "fold": "Fold",
    "forfeit": "Fold",
    "check": "Check",
    "call": "Call",
    "bet": "Bet",
    "raise": "Raise",
}
_GAMES = {"holdem": "Holdem", "shortdeck": "Holdem", "omaha": "Omaha", "omaha_hilo": "OmahaHiLo"}
_NO_CURRENCY = "XXX"  # in ISO 4217
_CURRENCIES = {PLAY_MONEY: _NO_CURRENCY, CHIPS: _NO_CURRENCY, "SC": "XSC"}
_FLAGS = {"lottery": ["SNG", "Lottery"], "sit_and_go": ["SNG"], "satellite": ["Satellite"]}
_SPEEDS = {"regular": "Normal", "hyper": "Hyper-Turbo"} | {
    name.lower(): name
    for name in ("Normal", "Semi-Turbo", "Turbo", "Super-Turbo", "Hyper-Turbo", "Ultra-Turbo")
}
# Unescaped, these spaces would be made plain on import.
_ESCAPES = {ord(space): f"\\u{ord(space):04x}" for space in "\xa0\u2009\u202f\ufeff"}
_encode = msgspec.json.Encoder(decimal_format="number").encode


def as_ohh(played: Hand, tournament: retelling.Tournament | None = None) -> str:
    hand, extras = retelling.retell(played, tournament, limits.SEATS)
    extras.site = hand.site
    extras.short_deck = hand.game == "shortdeck"
    flags = {
        "Run_It_Twice": hand.other_boards,
        "Anonymous": hand.anonymous,
        "Observed": not hand.hero,
        "Cap": hand.cap,
    }
    players = [
        {"id": p.seat, "seat": p.seat, "name": p.name, "starting_stack": _amount(p.stack)}
        | _stated(player_bounty=p.bounty)
        | ({"printed_seat": extras.seats[at]} if extras.seats else {})
        for at, p in enumerate(hand.players)
    ]
    extras.seats = []
    found: Fields = {
        "spec_version": "1.4.6",
        "site_name": hand.site,
        "network_name": hand.site,
        "internal_version": "2",
        "tournament": bool(hand.entry),
        "game_number": hand.hand_id,
        "start_date_utc": _time(hand.played_at),
        "table_name": hand.table_name or "",
        "table_size": hand.max_seats or max(player.seat for player in hand.players),
        "game_type": _GAMES[hand.game],
        "bet_limit": {"bet_type": hand.betting.upper(), "bet_cap": _amount(hand.cap)},
        "currency": _currency(hand.entry.currency if hand.entry else hand.currency),
        "dealer_seat": retelling.button(hand).seat,
        "small_blind_amount": _amount(hand.small_blind),
        "big_blind_amount": _amount(hand.big_blind),
        "ante_amount": _amount(hand.ante),
        **({"hero_player_id": hand.hero.seat} if hand.hero else {}),
        "flags": [flag for flag, holds in flags.items() if holds],
        "players": players,
        "rounds": _rounds(hand),
        "pots": _pots(hand),
    }
    if hand.entry:
        started_at = (tournament and tournament.started_at) or hand.played_at
        found["tournament_info"], extras.stand_ins = _tournament(hand.entry, started_at)
    if hand.hero and hand.outcome and hand.outcome.bounties and (loser := retelling.knocked_out(hand)):
        won = {"player_id": hand.hero.seat, "bounty_won": _amount(hand.outcome.bounties)}
        found["tournament_bounties"] = [won | {"defeated_player_id": loser.seat}]
    text = _encode({"ohh": found | {own_exports.KEY: extras}}).decode()
    return text.translate(_ESCAPES)


def _amount(chips: int) -> Decimal:
    return Decimal(chips) / UNIT


def _stated(**amounts: int | None) -> Fields:
    return {key: _amount(chips) for key, chips in amounts.items() if chips}


def _time(seconds: int | None) -> str:
    return f"{datetime.fromtimestamp(seconds or 0, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _currency(name: str | None) -> str:
    return _CURRENCIES.get(name, name) if name else _NO_CURRENCY


def _tournament(entry: Entry, started_at: int | None) -> tuple[Fields, Fields]:
    """Its fields, and those among them that are required but not known."""
    is_one_table = entry.entrants <= 10 if entry.entrants else "SNG" in _FLAGS.get(entry.format or "", ())
    speed = _SPEEDS.get((entry.speed or "").lower())
    bounty = entry.bounty_buy_in or 0
    info = {
        "tournament_number": entry.tournament_id,
        "name": entry.name or "",
        "start_date_utc": _time(started_at),
        "currency": _currency(entry.currency),
        "buyin_amount": _amount((entry.buy_in or bounty) - bounty),
        "fee_amount": _amount(entry.fee or 0),
        "bounty_fee_amount": _amount(bounty),
        "initial_stack": 0,
        "type": "STT" if is_one_table else "MTT",
        "flags": _FLAGS.get(entry.format or "", [])
        + (["Bounty"] if entry.knockout or entry.format == "knockout" else []),
        "speed": {"type": speed or "Normal", "round_time": 0},
    }
    is_known = {"type": entry.entrants or entry.format, "speed": speed}
    return info, {key: info[key] for key, known in is_known.items() if not known}


def _rounds(hand: Hand) -> list[Fields]:
    by_street: list[list[Fields]] = [[] for _ in STREETS]
    showdown: list[Fields] = []
    if hand.house_money:
        by_street[0].append({"action": "Add to Pot", "amount": _amount(hand.house_money)})
    for player in hand.players:
        if player.cards:
            seen = {"player_id": player.seat, "cards": each(player.cards)}
            is_dealt = player.is_hero or hand.all_cards_printed
            if is_dealt:
                by_street[0].append(seen | {"action": "Dealt Cards"})
            if player.showed or not is_dealt or (hand.pots and not player.folded):
                showdown.append(seen | {"action": "Shows Cards" if player.showed else "Mucks Cards"})
    for action in hand.actions:
        if action.action != "return":
            player = hand.players[action.player]
            # A cap leaves a player all-in with chips in front of them, which the standard would call untrue.
            is_all_in = action.all_in and not 0 < hand.cap < player.stack
            told = {
                "action": _ACTIONS[action.action],
                "amount": _amount(action.amount),
                "is_allin": is_all_in,
            }
            by_street[action.street].append({"player_id": player.seat} | told)
    rounds: list[Fields] = [{"street": "Preflop", "actions": by_street[0]}]
    for run, board in enumerate([hand.board, *hand.other_boards]):
        for street, name in enumerate(STREETS[1:], 1):
            cards = each(board)[BOARD_CARDS[street - 1] : BOARD_CARDS[street]]
            actions = [] if run else by_street[street]
            if cards or actions:
                rounds.append({"street": name.capitalize(), "cards": cards, "actions": actions})
    if showdown:
        rounds.append({"street": "Showdown", "actions": showdown})
    for number, told in enumerate((told for part in rounds for told in part["actions"]), 1):
        told["action_number"] = number
    return [{"id": number} | part for number, part in enumerate(rounds)]


def _pots(hand: Hand) -> list[Fields]:
    pots, jackpot = [], hand.jackpot
    for number, (size, awards) in enumerate(retelling.paid_pots(hand)):
        wins = []
        for at, player in enumerate(hand.players):
            won = sum(award.amount for award in awards if award.player == at)
            cash_out = retelling.cash_out(hand, player)
            beside = _stated(
                cashout_amount=cash_out, bonus_amount=not cash_out and retelling.beside_the_pot(player)
            )
            if won or (beside and not number):
                wins.append(
                    {"player_id": player.seat, "win_amount": _amount(won)} | ({} if number else beside)
                )
        fees = size - sum(award.amount for award in awards)
        drop = min(jackpot, fees)
        jackpot -= drop
        taken = {"rake": _amount(fees - drop)} | _stated(jackpot=drop)
        pots.append({"number": number, "amount": _amount(size), **taken, "player_wins": wins})
    return pots
