"""A stored hand as an Open Hand History, which other trackers read."""

import json
from decimal import Decimal
from typing import Any

from parsers.game.cards import each
from parsers.game.hand import BOARD_CARDS, STREETS
from tracker.queries.one_hand import Row, StoredHand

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
_GAMES = {"holdem": "Holdem", "shortdeck": "ShortDeck", "omaha": "Omaha", "omaha_hilo": "OmahaHiLo"}
_UNKNOWN_STACK = 10**9  # the standard has no way to say so


def _rounds(stored: StoredHand) -> list[Row]:
    hand, seats = stored.hand, {player["player"]: player["seat"] for player in stored.players}
    by_street: dict[str, list[Row]] = {street: [] for street in (*STREETS, "showdown")}
    by_street["preflop"] += [{"action": "Added To Pot", "amount": hand["house_money"]}] * bool(
        hand["house_money"]
    )
    for player in stored.players:
        if player["cards"]:
            seen = {"player_id": player["seat"], "cards": each(player["cards"])}
            by_street["preflop"] += [seen | {"action": "Dealt Cards"}] * player["cards_always_known"]
            shown = "Shows Cards" if player["at_showdown"] and not player["mucked"] else "Mucks Cards"
            by_street["showdown"].append(seen | {"action": shown})
        if beside := player["net"] - player["won"] + player["put_in"]:  # a cash-out, or insurance
            by_street["showdown"].append(
                {"player_id": player["seat"], "action": "Player Adjustment", "amount": beside}
            )
    for action in stored.actions:
        if action["action"] in _ACTIONS:
            # A cap leaves a player all-in with chips in front of them, which the standard would call untrue.
            by_street[action["street"]].append(
                {
                    "player_id": seats[action["player"]],
                    "action": _ACTIONS[action["action"]],
                    "amount": action["amount"],
                }
                | {"is_allin": action["all_in"] and not _cap(stored)}
            )
    rounds: list[Row] = [{"street": "Preflop", "actions": by_street["preflop"]}]
    for run, board in enumerate([hand["board"], *(hand["other_boards"] or "").split()]):
        for number, street in enumerate(STREETS[1:], 1):
            cards = each(board)[BOARD_CARDS[number - 1] : BOARD_CARDS[number]]
            actions = [] if run else by_street[street]
            if cards or actions:
                rounds.append({"street": street.capitalize(), "cards": cards, "actions": actions})
    rounds.append({"street": "Showdown", "actions": by_street["showdown"]})
    for number, action in enumerate((action for part in rounds for action in part["actions"]), 1):
        action["action_number"] = number
    return [{"id": number} | part for number, part in enumerate(rounds)]


def _cap(stored: StoredHand) -> Decimal | None:
    for player in stored.players:
        own = [a for a in stored.actions if a["player"] == player["player"] and a["action"] != "return"]
        if own and own[-1]["all_in"] and (put := sum(a["amount"] for a in own)) != player["stack"]:
            return Decimal(put)
    return None


def as_ohh(stored: StoredHand) -> str:
    hand, players = stored.hand, stored.players
    hidden = any(player["is_anonymous"] for player in players)
    button = next((p["seat"] for p in players if p["position"] == "BTN"), players[-1]["seat"])
    found: dict[str, Any] = {
        "spec_version": "1.4.6",
        "site_name": hand["site"],
        "network_name": hand["site"],
        "internal_version": "1",
        "tournament": hand["kind"] == "tournament",
        "game_number": hand["hand_id"],
        "start_date_utc": hand["played_at"] and f"{hand['played_at']:%Y-%m-%dT%H:%M:%SZ}",
        "table_name": hand["table_name"] or "",
        "table_size": hand["max_seats"] or 0,
        "game_type": _GAMES[hand["game"]],
        "bet_limit": {"bet_type": hand["betting"].upper(), "bet_cap": _cap(stored) or 0},
        "currency": hand["currency"] if hand["kind"] == "cash" else "PPC",
        "dealer_seat": button,
        "small_blind_amount": hand["small_blind"],
        "big_blind_amount": hand["big_blind"],
        "ante_amount": hand["ante"],
        "hero_player_id": next((p["seat"] for p in players if p["is_hero"]), None),
        "flags": ["Anonymous"] * hidden + ["Run_It_Twice"] * bool(hand["other_boards"]),
        "players": [
            {
                "id": p["seat"],
                "seat": p["seat"],
                "name": p["player"].rpartition(" #")[0] if p["is_anonymous"] else p["player"],
                "starting_stack": _UNKNOWN_STACK if p["stack"] is None else p["stack"],
            }
            for p in players
        ],
        "rounds": _rounds(stored),
        "pots": [
            {
                "number": 0,
                "amount": hand["pot"],
                "rake": hand["rake"],
                "player_wins": [
                    {"player_id": p["seat"], "win_amount": p["won"]} for p in players if p["won"]
                ],
            }
        ],
    }
    if found["tournament"]:
        found["tournament_info"] = {
            "tournament_number": hand["tournament_id"],
            "name": hand["tournament_name"],
            "currency": "PPC" if hand["buy_in_currency"] == "play" else hand["buy_in_currency"],
            "buyin_amount": hand["buy_in"],
            "fee_amount": hand["fee"],
        }
    return json.dumps(
        {"ohh": found}, ensure_ascii=False, default=lambda n: int(n) if n == int(n) else float(n)
    )
