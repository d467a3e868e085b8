"""A stored hand as frames for the replayer, which only draws them."""

from collections.abc import Sequence
from typing import Any

from parsers.game.hand import STREETS
from reports import wording
from tracker.analysis import review
from tracker.queries import one_hand
from tracker.queries.filters import Filter
from tracker.queries.one_hand import Row, StoredHand
from tracker.queries.selection import Selection

_VERBS = {
    "ante": "antes",
    "small_blind": "posts the small blind",
    "big_blind": "posts the big blind",
    "button_blind": "posts the button blind",
    "post": "posts",
    "dead_blind": "posts a dead blind",
    "straddle": "straddles",
    "fold": "folds",
    "forfeit": "is away, and folds",
    "check": "checks",
    "call": "calls",
    "bet": "bets",
    "raise": "raises to",
    "return": "takes back",
}


def _shown_name(player: Row) -> str:
    """Without the hand's id, which keeps anonymous players apart in the database."""
    return str(player["player"].rpartition(" #")[0] if player["is_anonymous"] else player["player"])


def replays(selection: Selection, keys: Sequence[int], *, hide_names: bool = False) -> list[dict[str, Any]]:
    as_of = selection.refiltered(Filter(everyone=True)).run("stats_as_of", keys=list(keys)).to_dicts()
    stats = {(row["hand_key"], row["seat"]): row for row in as_of}
    found = []
    for stored in one_hand.fetch(selection, keys):
        hand = stored.hand
        title = [
            f"{hand['betting'].upper()} {wording.game(hand['game'])} "
            f"{wording.stakes(hand['small_blind'], hand['big_blind'])}"
        ]
        source = (
            f"{hand['site']} #{hand['hand_id']}, {wording.when(hand['played_at'], selection.settings.zone)}"
        )
        seats = [_seat(p, stats.get((hand["hand_key"], p["seat"])), hide_names) for p in stored.players]
        found.append(
            {
                "key": "" if hide_names else str(hand["hand_key"]),
                "title": ", ".join([*title, wording.money_kind(hand["kind"], hand["currency"])]),
                "source": "" if hide_names else source,
                "big_blind": float(hand["big_blind"]),
                "unit": wording.money(0, hand["currency"]).replace("0.00", "0"),
                "players": seats,
                "frames": _Frames(stored).frames,
            }
        )
    return found


def _seat(player: Row, stats: Row | None, hide_names: bool) -> dict[str, Any]:
    stand_in = "Hero" if player["is_hero"] else player["position"]
    line = (
        "/".join(wording.number(stats[name]) or "-" for name in ("vpip", "pfr", "three_bet_plus"))
        if stats
        else ""
    )
    return {
        "name": stand_in if hide_names else _shown_name(player),
        "stand_in": stand_in,
        "position": player["position"],
        "hero": player["is_hero"],
        "cards": player["cards"] or "",
        "mucked": player["mucked"],
        "made": player["made_hand"],
        "net": float(player["net"]),
        "profile": stats["profile"] if stats else None,
        "stats": f"{line} ({stats['hands']:,})" if stats else "",
    }


class _Frames:
    def __init__(self, stored: StoredHand) -> None:
        self.stored = stored
        self.names = [player["player"] for player in stored.players]
        self.stacks = [player["stack"] for player in stored.players]
        self.bets = [0] * len(self.names)
        self.live, self.pot, self.street = set(self.names), stored.hand["house_money"], "preflop"
        self.frames: list[dict[str, Any]] = []
        for action, price in review.priced(stored):
            if action["action"] in review.DECISIONS and not self.frames:
                self._add(verb="Cards are dealt")
            self._deal_up_to(action["street"])
            self._act(action, price)
        if not self.frames:
            self._add(verb="Cards are dealt")
        self._deal_up_to("river")
        self.bets, self.pot = [0] * len(self.names), stored.hand["pot"]
        self.stacks = [player["stack"] + player["net"] for player in stored.players]
        rake = float(stored.hand["rake"])
        self._add(
            verb="Hand over; rake" if rake else "Hand over",
            amount=rake,
            result=True,
            other_boards=stored.hand["other_boards"],
        )

    def _deal_up_to(self, street: str) -> None:
        for coming in STREETS[STREETS.index(self.street) + 1 : STREETS.index(street) + 1]:
            if review.board_on(self.stored, coming) is not None:
                self.street, self.bets = coming, [0] * len(self.names)
                self._add(verb=f"The {coming}")

    def _act(self, action: Row, price: review.Price | None) -> None:
        seat, kind, chips = self.names.index(action["player"]), action["action"], action["amount"]
        self.stacks[seat] -= chips
        self.pot += chips
        if kind not in ("ante", "dead_blind"):
            self.bets[seat] = max(0, self.bets[seat] + chips)
        if kind in ("fold", "forfeit"):
            self.live.remove(action["player"])
        if self.frames:  # the posts are all in the first frame
            amount = float(self.bets[seat] if kind == "raise" else abs(chips))
            self._add(
                actor=seat,
                verb=_VERBS[kind],
                amount=amount,
                all_in=action["all_in"],
                price=price and price._asdict(),
            )

    def _add(self, **what: Any) -> None:
        board, game = review.board_on(self.stored, self.street) or "", self.stored.hand["game"]
        odds, held = review.win_odds(self.stored, self.live, board), review.known_cards(self.stored)
        hands = {
            name: review.holding(game, held[name], board) for name in self.live if name in held and board
        }
        seats = [
            {
                "stack": float(stack),
                "bet": float(bet),
                "folded": name not in self.live,
                "equity": round(odds[name], 1) if name in odds else None,
                **{key: hands[name][key] for key in ("made_hand", "outs", "nuts") if name in hands},
            }
            for name, stack, bet in zip(self.names, self.stacks, self.bets, strict=True)
        ]
        self.frames.append({"board": board, "pot": float(self.pot), "seats": seats, **what})
