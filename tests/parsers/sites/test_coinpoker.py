from pathlib import Path

from parsers.game.hand import Entry
from tests.parsers.helpers import nets, only_hand, only_rejection

CASES = Path(__file__).parents[1] / "cases"
RUN_OUT = "*** FLOP *** [2c 3d 8h]; *** TURN *** [2c 3d 8h] [9s]; *** RIVER *** [2c 3d 8h 9s] [Kd]"
BLINDS = "0000000a: posts small blind 1; 0000000b: posts big blind 2"


def hand(body, table="Table '1'", first_stack=100):
    return f"""CoinPoker Hand #5: NLH (₮1/₮2) 2025/07/01 20:00:00 CEST
{table} 6-max Seat #3 is the button
Seat 1: 0000000a ({first_stack} in chips)
Seat 2: 0000000b (100 in chips)
Seat 3: Hero (50 in chips)
{body.replace("; ", chr(10))}
"""


def test_a_raise_after_an_automatic_post_leaves_the_post_out():
    found = only_hand(
        hand(
            f"{BLINDS}; Dealt to Hero [As Ad]; Hero: AUTOBB 2; Hero: raises 2 to 4; 0000000a: folds; "
            "0000000b: folds; Hero: RETURN 4; Hero collected 4.90 from pot; "
            "Total pot 5 | Rake 0 | Splash Fee 0.10; Seat 3: Hero showed [As Ad] and won (4.90)"
        )
    )
    assert nets(found) == {"0000000a": -1, "0000000b": -2, "Hero": 2.9}
    assert not found.players[2].showed
    assert (found.currency, found.anonymous, found.played_at) == ("USDT", True, 1751392800)


def test_the_splash_goes_to_a_lone_winner_on_top_of_the_pot():
    body = f"SPLASH dropped 10; {BLINDS}; Hero: ALLIN 50; 0000000a: folds; 0000000b: calls 48; {RUN_OUT}"
    total = "Total pot 111 | Rake 2 | Splash Fee 1"
    found = only_hand(hand(f"{body}; Hero collected 98 from pot; {total}"))
    assert nets(found) == {"0000000a": -1, "0000000b": -50, "Hero": 58}
    split = f"{body}; Hero collected 49 from pot; 0000000b collected 49 from pot; {total}"
    assert "splash" in only_rejection(hand(split)).reason


def test_a_player_all_in_on_the_ante_pays_no_blind():
    body = (
        f"0000000a: posts ante 0.50 ALLIN; 0000000b: posts ante 1; Hero: posts ante 1; {BLINDS}; "
        f"Hero: folds; 0000000b: RETURN 2; {RUN_OUT}; 0000000a collected 1.50 from pot; "
        "0000000b collected 1 from pot; Total pot 2.50"
    )
    found = only_hand(hand(body, "Tournament '₮500 Cup' '77'", 0.5))
    assert nets(found) == {"0000000a": 1, "Hero": -1}
    assert [player.position for player in found.players] == ["SB", "BB", "BTN"]
    assert found.entry == Entry("77", "₮500 Cup", "USDT")


def case(name):
    return (CASES / f"coinpoker_{name}.txt").read_text("utf-8")


def test_a_raise_may_include_the_automatic_post():
    assert nets(only_hand(case("auto_big_blind"))) == {"1b1b1b1b": -0.05, "2c2c2c2c": -0.1, "Hero": 0.15}


def test_the_layout_of_2025():
    found = only_hand(case("2025_layout"))
    assert nets(found) == {"Alder": -0.3, "Birch": 0.4, "cedar": -0.1}
    assert (found.anonymous, found.hero.name) == (False, "cedar")


def test_a_short_payout_is_a_cash_out():
    found = only_hand(case("short_payout"))
    assert nets(found) == {"1b1b1b1b": -0.05, "2c2c2c2c": -4, "Hero": 0.8}
    assert found.hero.side_deal


def test_a_lost_award_is_no_cash_out():
    split = case("short_payout") + "Seat 3: 2c2c2c2c showed [Ks 4s] and won (₮2.85)\n"
    assert "does not balance" in only_rejection(split).reason
    side_pot = (
        f"{BLINDS}; Hero: ALLIN 50; 0000000a: ALLIN 99; 0000000b: calls 98; {RUN_OUT}; "
        "0000000a collected 148 from pot; Total pot 250 | Rake 2; Seat 1: 0000000a won (148)"
    )
    assert "does not balance" in only_rejection(hand(side_pot)).reason
