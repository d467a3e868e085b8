"""A stored hand as an Open Hand History, which other trackers read."""

import json
from collections import Counter
from decimal import Decimal
from itertools import pairwise
from typing import Any

from parsers.game import limits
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


def _with_dead_blinds_apart(stored: StoredHand) -> list[Row]:
    """A post of both blinds is dead beyond the big one, unless the next to speak had to call all of it."""
    big_blind, found = stored.hand["big_blind"], list[Row]()
    price = next((a["to_call"] for a in stored.actions if a["to_call"] or a["action"] == "raise"), None)
    for action in stored.actions:
        if action["action"] == "post" and big_blind < action["amount"] != price:
            dead = {"action": "dead_blind", "amount": action["amount"] - big_blind, "all_in": False}
            found += [action | dead, action | {"amount": big_blind}]
        else:
            found.append(action)
    return found


def _with_silent_folds(stored: StoredHand, actions: list[Row]) -> list[Row]:
    """Some rooms print nothing for a player who leaves. They fold as the street that they did not call ends."""
    folded = {action["player"] for action in actions if _ACTIONS.get(action["action"]) == "Fold"}
    gone = [
        p["player"] for p in stored.players if not (p["at_showdown"] or p["won"] or p["player"] in folded)
    ]
    for street in STREETS if gone else ():
        live = _live_bets([action for action in actions if action["street"] == street])
        for name in [name for name in gone if live[name] < max(live.values(), default=0)]:
            actions = [
                *actions,
                {"player": name, "street": street, "action": "fold", "amount": 0, "all_in": False},
            ]
            gone.remove(name)
    return actions


def _live_bets(actions: list[Row]) -> Counter[str]:
    live = Counter[str]()
    for action in actions:
        if action["action"] not in ("ante", "dead_blind", "return"):
            live[action["player"]] += action["amount"]
    return live


def _pot(stored: StoredHand, actions: list[Row]) -> Row:
    """A room may return the whole blind of a walk, where the standard has its called part won."""
    hand, last = stored.hand, actions[-1]
    won = Counter({player["player"]: player["won"] for player in stored.players})
    called = 0
    if last["action"] == "return" and not hand["showdown"]:
        *_, second, first = sorted([0, *_live_bets(actions).values()])
        called = max(0, -last["amount"] - (first - second))
        won[last["player"]] += called
    wins = [
        {"player_id": p["seat"], "win_amount": won[p["player"]]} for p in stored.players if won[p["player"]]
    ]
    return {"number": 0, "amount": hand["pot"] + called, "rake": hand["rake"], "player_wins": wins}


def _seats(players: list[Row]) -> dict[int, int]:
    """By printed seat. Some rooms print entrant numbers, which tell nothing of the order of play."""
    printed = [player["seat"] for player in players]
    steps_down = sum(one > other for one, other in pairwise([*printed, printed[0]]))
    is_clockwise = steps_down == 1 and max(printed) <= limits.SEATS
    return {seat: seat if is_clockwise else place for place, seat in enumerate(printed, 1)}


def _rounds(stored: StoredHand, bets: list[Row]) -> list[Row]:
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
    for action in bets:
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
    seats, actions = _seats(players), _with_dead_blinds_apart(stored)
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
        "dealer_seat": seats[button],
        "small_blind_amount": hand["small_blind"],
        "big_blind_amount": hand["big_blind"],
        "ante_amount": hand["ante"],
        "hero_player_id": next((p["seat"] for p in players if p["is_hero"]), None),
        "flags": ["Anonymous"] * hidden + ["Run_It_Twice"] * bool(hand["other_boards"]),
        "players": [
            {
                "id": p["seat"],
                "seat": seats[p["seat"]],
                "name": p["player"].rpartition(" #")[0] if p["is_anonymous"] else p["player"],
                "starting_stack": _UNKNOWN_STACK if p["stack"] is None else p["stack"],
            }
            # Our own key, by which the hand is known for the same one when it is read back.
            | ({"printed_seat": p["seat"]} if seats[p["seat"]] != p["seat"] else {})
            for p in players
        ],
        "rounds": _rounds(stored, _with_silent_folds(stored, actions)),
        "pots": [_pot(stored, actions)],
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
