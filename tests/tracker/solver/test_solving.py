"""Games whose answers are known, and a slow count of the same game that shares no code with the sweeps."""

import numpy as np
import pytest

import tracker
from parsers.game.strength import strength
from tests.helpers import run
from tracker.odds import cards, holdings
from tracker.solver import lines, solving, sweeps, tree

# Aces or nothing, against a bluff-catcher.
TOY = {"board": "2c7d9hJs4c", "oop": "AA,65s", "ip": "QQ", "pot": 100, "stack": 1000, "raises": "none"}
TURN = {"board": "Kh7h2h9c", "oop": "AA,77,QJs:0.5", "ip": "AKs,99,T8s", "pot": 10, "stack": 14}


def frequency(found, action):
    return sum(each["frequency"] for each in found["actions"] if each["action"] == action)


def solved(spot, accuracy=0.5, locks=(), **more):
    game = solving.prepare(solving.read(spot | more), locks)
    game.solve(accuracy)
    return game


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_bluffs_and_calls_are_as_the_calculator_says(bet):
    spot = TOY | {"oop": "AA,63", "bets": f"{bet}%", "accuracy": 0.01}
    calc = run(None, "calc", "mdf", "--pot", 100, "--bet", bet, "--format", "json").json
    facing = tracker.solve(**spot, line="bet")
    assert frequency(facing, "call") == pytest.approx(calc["mdf"], abs=0.5)
    bluffs = 6 * bet / (100 + bet)  # for six value bets, so that a call breaks even
    assert frequency(tracker.solve(**spot), "bet") == pytest.approx(100 * (6 + bluffs) / 22, abs=0.3)
    assert facing["ev"][0] == pytest.approx(100 * (6 + bluffs) / 22, abs=0.05)
    assert facing["actions"][1]["ev"] == pytest.approx(0, abs=0.5)


def test_without_bets_each_gets_their_equity_less_the_rake():
    spot = TURN | {"oop": "AA,77,QJs", "bets": "none"}
    equity = tracker.equity([spot["oop"], spot["ip"]], board=spot["board"]).players[0].equity / 100
    assert tracker.solve(**spot)["ev"] == pytest.approx([10 * equity, 10 * (1 - equity)], abs=1e-4)
    assert tracker.solve(**spot, rake=5)["ev"] == pytest.approx([9.5 * equity, 9.5 * (1 - equity)], abs=1e-4)
    assert sum(tracker.solve(**spot, rake=5, rake_cap=0.2)["ev"]) == pytest.approx(9.8, abs=1e-4)


def counted(game, player, is_best):
    """The player's value, pair of holdings by pair, over every real card."""
    spot, held = game.spot, game.layout.held
    own, other = ([holdings.HOLDINGS[at] for at in held[each]] for each in (player, 1 - player))
    apart = holdings.MASKS[held[player], None] & holdings.MASKS[held[1 - player]] == 0
    pairs = apart * game.layout.weights[1 - player][held[1 - player]]

    def walk(node, steps, board, weights):
        if node.actor == tree.DEAL:
            left, total = cards.unseen("holdem", board), 0
            for card in left:
                is_free = np.outer(*([card not in (h[:2], h[2:]) for h in each] for each in (own, other)))
                total += walk(
                    node.children[0], [*steps, card], board + card, weights * is_free / (len(left) - 4)
                )
            return total
        if node.actor < 0:
            share = float(node.folder != player)
            if node.actor == tree.SHOWDOWN:
                mine, theirs = (
                    np.array([strength("holdem", h, board) for h in each]) for each in (own, other)
                )
                share = (np.sign(mine[:, None] - theirs) + 1) / 2
            return (weights * (share * (spot.pot + sum(node.put_in)) - node.put_in[player])).sum(axis=1)
        shares = lines.Place(game.layout, steps).shares(game)[:, held[node.actor]]
        after = [
            walk(child, [*steps, child.name], board, weights if node.actor == player else weights * often)
            for child, often in zip(node.children, shares, strict=True)
        ]
        return (
            np.sum(after, 0)
            if node.actor != player
            else np.max(after, 0)
            if is_best
            else (shares * after).sum(0)
        )

    weights = game.layout.weights[player][held[player]]
    return weights @ walk(game.layout.nodes[0], [], spot.board, pairs) / (weights @ pairs.sum(axis=1))


def test_values_and_best_replies_agree_with_a_slow_count():
    game = solved(TURN, 2, bets="75%", raises="allin")
    assert len(game.layout.boards) < 49, "diamonds and spades are alike here"
    assert game.value(0) == pytest.approx(counted(game, 0, False), abs=1e-4)
    gains = sum(counted(game, player, True) for player in (0, 1)) - 10
    assert 0 < game.exploitability == pytest.approx(100 * gains / 2 / 10, abs=1e-3)


def test_like_suits_give_the_same_flop_as_solving_each():
    flop = {"board": "Kh7h2h", "oop": "AA,QJs", "ip": "AKs,99", "pot": 10, "stack": 8, "bets": "allin"}
    once = solved(flop, 50)
    each = solved(flop, 50, oop="AA,QJs,QcJc:0.9999,QdJd:0.9998")
    assert 2 * len(once.layout.boards) < len(each.layout.boards)
    assert once.value(0) == pytest.approx(each.value(0), abs=0.01)
    evs = [
        lines.Place(game.layout, lines.steps_of("check,check,Ts,check,check,9d")).decision(game).evs
        for game in (once, each)
    ]
    assert evs[0][:, holdings.NUMBER["QdJd"]] == pytest.approx(evs[1][:, holdings.NUMBER["QdJd"]], abs=0.5)
    assert not evs[0][:, holdings.NUMBER["9d9c"]].any()


def test_a_locked_opponent_is_exploited():
    spot = TOY | {"oop": "AA,63", "bets": "100%", "accuracy": 0.01}
    folder, caller = (tracker.solve(**spot, lock=f"bet: call={often}%; fold") for often in (40, 60))
    assert (frequency(folder, "bet"), frequency(caller, "bet")) == pytest.approx((100, 100 * 6 / 22), abs=0.5)
    assert folder["ev"][0] == pytest.approx((6 * 140 + 16 * 20) / 22, abs=0.05)


def test_stopping_gives_the_result_so_far():
    game = solving.prepare(solving.read(TURN))
    game.stop.set()
    game.solve(0.5)
    best = game.value(0, sweeps.BEST) + game.value(1, sweeps.BEST)
    assert (game.rounds, game.exploitability) == (1, pytest.approx(5 * (best - 10)))


def test_sizes_are_at_least_a_raise_and_at_most_all_in():
    nodes = tree.build(solving.read(TOY | {"stack": 150, "bets": "50%,300%,allin", "raises": "1%"}))
    assert [child.name for child in nodes[0].children] == ["check", "bet50", "bet150"]
    assert [child.name for child in nodes[0].children[1].children] == ["fold", "call", "raise100"]
    assert [child.name for child in nodes[0].children[2].children] == ["fold", "call"]


def test_a_size_really_used_joins_the_tree_on_its_own_line_only():
    root = tree.build(solving.read(TOY | {"bets": "33%,100%"}, (("check", 0), ("bet", 37))))[0]
    assert [child.name for child in root.children] == ["check", "bet33", "bet100"]
    assert [child.name for child in root.children[0].children] == ["check", "bet37", "bet100"]


def test_a_weighted_range_is_read_as_it_was_written():
    weights = np.random.default_rng(0).choice([0, 0.25, 1], len(holdings.HOLDINGS), p=[0.8, 0.1, 0.1])
    assert (holdings.weighted(holdings.written(weights)) == weights).all()
    assert holdings.weighted("QQ+, AKs:50%, A5s - A4s:0.25 AhKh").sum() == 18 + 1.5 + 2 + 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"oop": "AKx"}, "'AKx' is not a hand"),
        ({"oop": "AA:2"}, "not a weight"),
        ({"ip": "Js2c"}, "In position, the range is empty"),
        ({"oop": "AhAd", "ip": "AhKh"}, "uses a card twice"),
        ({"board": "2c2c9h"}, "2c"),
        ({"board": "2c9h"}, "3, 4 or 5 cards"),
        ({"pot": 0}, "pot must be above 0"),
        ({"bets": "big"}, "not a size"),
        ({"bets": "5"}, "not a size"),
        ({"accuracy": 0}, "accuracy"),
        ({"line": "call"}, "Unknown action"),
        ({"lock": "check=AA"}, "without an action"),
        (
            {"board": "2c7d9h", "stack": 1e6, "bets": "10%,20%", "raises": "10%"},
            "lines of betting. Try --bets",
        ),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(change, cause):
    with pytest.raises(tracker.UsageError, match=cause):
        tracker.solve(**TOY | change)


def test_a_tree_beyond_the_free_memory_is_refused_with_a_smaller_one(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"available": 300e6}))
    with pytest.raises(tracker.UsageError, match=r"needs [\d,]+ MB, and 270 MB are free. Try --bets 66%"):
        tracker.solve("2c7d9h", "22+,A2s+", "TT+,AK", 10, 60, "33%,100%", "60%")
