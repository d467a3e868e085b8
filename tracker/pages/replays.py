"""A stored hand as frames for the replayer, which only draws them."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import Any

import polars as pl

from parsers.game.chips import UNIT
from parsers.game.hand import BOARD_CARDS, STREETS
from parsers.game.hand_classes import classify
from reports import wording
from tracker.analysis import hindsight, pots, review
from tracker.pages import narrowing, sharing
from tracker.queries import one_hand
from tracker.queries.filters import Filter
from tracker.queries.one_hand import Row, StoredHand
from tracker.queries.options import Trait
from tracker.queries.selection import Selection

_FEWEST = 10  # decisions, for frequencies to be worth showing


def replays(
    selection: Selection, keys: Sequence[int], *, hide_names: bool = False, prices: pl.DataFrame | None = None
) -> list[dict[str, Any]]:
    everyone = selection.refiltered(Filter(everyone=True))
    stats = {
        (row["hand_key"], row["seat"]): row for row in everyone.run("stats_as_of", keys=list(keys)).to_dicts()
    }
    texts = {} if hide_names else _texts(everyone, keys)
    remarks = _remarks(everyone.run("frequencies", keys=list(keys)).to_dicts())
    hands = one_hand.fetch(selection, keys)
    in_scopes = _as_reviewed(selection, keys).narrowed(
        scope=",".join({stored.hand["scope"] for stored in hands})
    )
    ranges = narrowing.ranges(in_scopes, hands)
    if prices is None:
        chosen = f"hand_key IN ({', '.join(str(int(key)) for key in keys)})"
        prices = review.priced(in_scopes.narrowed(everyone=False, where=chosen))
    judged = prices.filter(pl.col("hand_key").is_in(list(keys))).to_dicts()
    found = []
    for stored in hands:
        hand, key = stored.hand, stored.hand["hand_key"]
        source = (
            f"{hand['site']} #{hand['hand_id']}, {wording.when(hand['played_at'], selection.settings.zone)}"
        )
        found.append(
            {
                "key": "" if hide_names else str(key),
                "title": sharing.title(hand),
                "source": "" if hide_names else source,
                "big_blind": float(hand["big_blind"]),
                "unit": wording.money(0, hand["currency"]).replace("0.00", "0"),
                "players": [_seat(p, stats.get((key, p["seat"])), hide_names) for p in stored.players],
                "frames": _Frames(stored, remarks.get(key, {})).frames,
                "range": ranges.get(key),
                "verdicts": {row["step"]: row["sentence"] for row in judged if row["hand_key"] == key},
                "text": texts.get(key, ""),
                # By the three options, as the digits of in_bb, hide_names and hide_result.
                "to_share": {
                    f"{bb:d}{names:d}{result:d}": sharing.as_text(
                        stored, in_bb=bb, hide_names=names or hide_names, hide_result=result
                    )
                    for bb, names, result in product((False, True), repeat=3)
                },
            }
        )
    return found


def _as_reviewed(selection: Selection, keys: Sequence[int]) -> Selection:
    """The games and dates whose evidence a review under this filter has, unless they lack these hands."""
    games = selection.filter.only(Trait.SCOPE | Trait.DATES).but(everyone=True, scope=None)
    within = selection.refiltered(games)
    held = "SELECT count(*) FROM selected_hands WHERE hand_key IN (SELECT unnest($keys::BIGINT[]))"
    if games.pairs() and within.query(held, keys=list(keys)).item() < len(keys):
        return selection.refiltered(Filter(everyone=True))
    return within


def _texts(everyone: Selection, keys: Sequence[int]) -> dict[int, str]:
    """Only the files that hold these hands are read: text is most of a database."""
    return {row.hand_key: row.text for row in reversed(everyone.snapshot.text_rows(keys))}


def _remarks(rows: list[Row]) -> dict[int, dict[int, str]]:
    """By hand and step: the player's and the pool's frequencies there."""
    found: dict[int, dict[int, str]] = {}
    for (key, step), group in groupby(rows, lambda row: (row["hand_key"], row["step"])):
        actions, parts = list(group), []
        for column, name in (("own", "This player"), ("pool", "The pool")):
            if (total := sum(row[column] for row in actions)) >= _FEWEST:
                shares = (f"{row['action']} {row[column] / total:.0%}" for row in actions if row[column])
                parts.append(f"{name} here: {', '.join(shares)} ({total:,}).")
        found.setdefault(key, {})[step] = " ".join(parts)
    return found


def _hand_class(game: str, cards: str, board: str) -> str:
    found = classify(game, cards, board)
    straight = {"open": "open-ended", "gutshot": "gutshot"}.get(found.straight_draw or "")
    return ", ".join(filter(None, (found.made.replace("_", " "), "flush draw" * found.flush_draw, straight)))


def _seat(player: Row, stats: Row | None, hide_names: bool) -> dict[str, Any]:
    stand_in = sharing.stand_in(player)
    line = (
        "/".join(wording.number(stats[name]) or "-" for name in ("vpip", "pfr", "three_bet_plus"))
        if stats
        else ""
    )
    return {
        "name": stand_in if hide_names else sharing.shown_name(player),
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
    def __init__(self, stored: StoredHand, remarks: dict[int, str]) -> None:
        self.stored, self.remarks, self.steps = stored, remarks, 0
        self.side_pots: list[tuple[str, float]] = []
        self.names = [player["player"] for player in stored.players]
        self.stacks = [player["stack"] or 0 for player in stored.players]
        self.bets = [0] * len(self.names)
        self.live, self.pot, self.street = set(self.names), stored.hand["house_money"], "preflop"
        self.frames: list[dict[str, Any]] = []
        for action, price in hindsight.priced(stored):
            if action["action"] in hindsight.DECISIONS and not self.frames:
                self._add(verb="Cards are dealt")
            self._deal_up_to(action["street"])
            self._act(action, price)
        if not self.frames:
            self._add(verb="Cards are dealt")
        self._deal_up_to("river")
        self.bets, self.pot = [0] * len(self.names), stored.hand["pot"]
        self._gather()
        first, *others = pots.boards(stored)
        for run, board in enumerate(others, 2):
            for street, size in zip(STREETS[1:], BOARD_CARDS[1:], strict=True):
                if board[: 2 * size] != first[: 2 * size]:
                    earlier = " ".join([first, *others][: run - 1])
                    self._add(
                        board[: 2 * size],
                        verb=f"Board {run}: the {street}",
                        other_boards=earlier,
                        is_rerun=True,
                    )
        self.stacks = [(player["stack"] or 0) + player["net"] for player in stored.players]
        rake = float(stored.hand["rake"])
        self._add(
            verb="Hand over; rake" if rake else "Hand over",
            amount=rake,
            result=True,
            other_boards=stored.hand["other_boards"],
            awards=[award._asdict() for award in pots.awards(stored)],
            side_deals=[at for at, p in enumerate(stored.players) if p["net"] != p["won"] - p["put_in"]],
        )

    def _deal_up_to(self, street: str) -> None:
        for coming in STREETS[STREETS.index(self.street) + 1 : STREETS.index(street) + 1]:
            if hindsight.board_on(self.stored, coming) is not None:
                self.street, self.bets = coming, [0] * len(self.names)
                self._gather()
                self._add(verb=f"The {coming}")

    def _gather(self) -> None:
        """Side pots are made as a street's bets are pulled in."""
        live = [at for at, name in enumerate(self.names) if name in self.live]
        found = pots.pots(pots.stakes(self.stored, self.steps), live, self.pot)
        self.side_pots = [(name, pot.size / UNIT) for name, pot in found.items() if len(found) > 1]

    def _act(self, action: Row, price: hindsight.Price | None) -> None:
        seat, kind, chips = self.names.index(action["player"]), action["action"], action["amount"]
        self.stacks[seat] -= chips
        self.pot += chips
        self.steps += 1
        if kind not in ("ante", "dead_blind"):
            self.bets[seat] = max(0, self.bets[seat] + chips)
        if kind in ("fold", "forfeit"):
            self.live.remove(action["player"])
        if self.frames:  # the posts are all in the first frame
            amount = float(self.bets[seat] if kind == "raise" else abs(chips))
            self._add(
                actor=seat,
                verb=sharing.VERBS[kind],
                amount=amount,
                all_in=action["all_in"],
                price=price and price._asdict(),
                step=action["step"],
                frequencies=self.remarks.get(action["step"], ""),
            )

    def _add(self, board: str = "", **what: Any) -> None:
        board, game = board or hindsight.board_on(self.stored, self.street) or "", self.stored.hand["game"]
        odds, held = hindsight.win_odds(self.stored, self.live, board), hindsight.known_cards(self.stored)
        hands = {
            name: hindsight.holding(game, held[name], board) for name in self.live if name in held and board
        }
        seats = [
            {
                "stack": float(stack) if player["stack"] is not None else None,
                "hand_class": _hand_class(game, held[name], board) if name in hands else None,
                "bet": float(bet),
                "folded": name not in self.live,
                "equity": round(odds[name], 1) if name in odds else None,
                **{key: hands[name][key] for key in ("made_hand", "outs", "nuts") if name in hands},
            }
            for player, name, stack, bet in zip(
                self.stored.players, self.names, self.stacks, self.bets, strict=True
            )
        ]
        self.frames.append(
            {"board": board, "pot": float(self.pot), "side_pots": self.side_pots, "seats": seats, **what}
        )
