from parsers.game.hand import Entry
from tests.parsers.helpers import nets, only_hand, only_rejection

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
