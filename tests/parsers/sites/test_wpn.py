from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

CASH = "Hand #5 - Holdem (No Limit) - $1.00/$2.00"
TOURNAMENT = "Game Hand #5 - Tournament #77 - Holdem(No Limit) - Level 1 (1.00/2.00)"
BLINDS = "Ann posts the small blind 1; Bo b posts the big blind 2"
RUN_OUT = "*** FLOP *** [2c 3d 8h]; *** TURN *** [2c 3d 8h] [9s]; *** RIVER *** [2c 3d 8h 9s] [Kd]"
SUMMARY = (SAMPLES / "wpn/summary.ots").read_text("utf-8")


def hand(body, title=CASH, short=50):
    return f"""{title} - 2025/07/01 18:00:00 UTC
Larch 6-max Seat #4 is the button
Seat 1: Ann (100.00)
Seat 2: Bo b (100.00)
Seat 3: Di will be allowed to play after the button
Seat 4: Cy ({short})
{body.replace("; ", chr(10))}
"""


def old_hand(body, game="1/2 Larch (Hold'em)", year=2016):
    return f"""Game started at: {year}/7/1 14:0:0
Game ID: 5 {game}
Seat 3 is the button
Seat 1: Ann (100).
Seat 2: Player b (100).
Seat 3: Cy (50).
Player Ann has small blind (1)
Player Player b has big blind (2)
{body.replace("; ", chr(10))}
Game ended at: {year}/7/1 14:1:0
"""


def old_steal(raised=6, pot="5. Rake 0", collects=5):
    return (
        f"Player Cy raises ({raised}); Player Ann folds; Player Player b folds; "
        f"Uncalled bet ({raised - 2}) returned to Cy; ------ Summary ------; Pot: {pot}; "
        f"*Player Cy mucks (does not show cards). Bets: 2. Collects: {collects}. Wins: {collects - 2}."
    )


def test_a_dead_post_and_a_pot_won_only_in_the_summary():
    body = (
        f"{BLINDS}; Cy posts dead 3; Cy checks; Ann raises 7 to 8; Bo b folds; Cy folds; "
        "Uncalled bet (6) returned to Ann; Total pot 6.50 | Rake 0.30 | JP Fee 0.20; "
        "Seat 1: Ann did not show and won 6.50"
    )
    assert nets(only_hand(hand(body))) == {"Ann": 4.5, "Bo b": -2, "Cy": -3}


def test_a_cap_stops_everyone_and_a_second_run_is_paid():
    body = (
        f"{BLINDS}; Cy folds; Ann caps 39; Bo b calls 38; *** RUN IT TWICE ***; *** FLOP 1 *** [2c 3d 8h]; "
        "*** TURN 1 *** [2c 3d 8h] [9s]; *** RIVER 1 *** [2c 3d 8h 9s] [Kd]; Main pot 1 39 | Rake 1; "
        "Ann collected 39 from main pot 1; *** FLOP 2 *** [4c 4d 5h]; *** RIVER 2 *** [4c 4d 5h 6s] [Qd]; "
        "Ann collected 39 from main pot 2; Total pot 78 | Rake 2; Seat 1: Ann showed [As Ad] and won 39"
    )
    found = only_hand(hand(body))
    assert nets(found) == {"Ann": 38, "Bo b": -40}
    assert found.other_boards == ("4c4d5h6sQd",)
    assert [action.all_in for action in found.actions[-2:]] == [True, True]


def test_a_side_pot_printed_inside_the_returned_bet():
    body = (
        f"{BLINDS}; Cy calls 1.50 and is all-in; Ann raises 9 to 10; Bo b folds; "
        f"Uncalled bet (9) returned to Ann; {RUN_OUT}; Cy collected 4.50 from main pot; Total pot 5"
    )
    assert nets(only_hand(hand(body, TOURNAMENT, 1.5))) == {"Ann": -1, "Bo b": -2, "Cy": 3}
    assert "returned" in only_rejection(hand(body.replace("(9)", "(9.50)"), TOURNAMENT, 1.5)).reason


def test_a_draw_for_the_button_in_place_of_the_antes():
    body = (
        f"Dealt to Ann [2s]; Dealt to Bo b [7s]; Dealt to Cy [Ks]; {BLINDS}; *** HOLE CARDS ***; "
        "Main pot 0.75; Dealt to Cy [2s 9d]; Cy folds; Ann folds; Total pot 3.75; "
        "Seat 2: Bo b did not show and won 3.75"
    )
    name = "HH20250701 SITGOID-G77T1 TN-$1{FULLSTOP}50 Turbo GAMETYPE-Hold'em CUR-REAL OND-T BUYIN-0.txt"
    found = only_hand(hand(body, TOURNAMENT), name)
    assert nets(found) == {"Ann": -1.25, "Bo b": 1.5, "Cy": -0.25}
    assert [(p.name, p.cards) for p in found.players if p.cards] == [("Cy", "2s9d")]
    assert found.entry == Entry("77", "$1.50 Turbo", "USD")


@pytest.mark.parametrize(
    ("game", "raised", "told"),
    [
        ("1/2 Larch (Hold'em)", 4, ("cash", "nl")),
        ("2/4 Larch (Hold'em)", 4, ("cash", "fl")),
        ("1/2 Larch (Omaha)", 7, ("cash", "pl")),
        ("1/2 Larch (Omaha HiLow)", 30, ("cash", "nl")),
        ("1/2 PM Hold`em 1/2 (Hold'em)", 4, ("play", "nl")),
        ("1/2 Larch Cup, Table 3 (Hold'em)", 4, ("tournament", "nl")),
    ],
)
def test_the_old_layout_implies_kind_and_limit(game, raised, told):
    found = only_hand(old_hand(old_steal(raised), game))
    assert (found.kind, found.betting, found.big_blind) == (*told, 2 * UNIT)


def test_an_old_tournament_is_numbered_by_its_file():
    text = old_hand(old_steal(pot=5), "1/2 Larch Cup, Table 3 (Hold'em)")
    assert only_hand(text, "HH20160701 T77-G123.txt").entry == Entry("77", "Larch Cup")


def test_only_early_files_may_hide_the_jackpot_fee():
    body = old_steal(pot="4.75. Rake 0", collects=4.75)
    assert only_hand(old_hand(body, year=2014)).rake == UNIT // 4
    assert "does not balance" in only_rejection(old_hand(body)).reason


def test_a_nameless_player_and_stud_are_refused():
    assert "name of a player" in only_rejection(old_hand(f"Player  calls (2); {old_steal()}")).reason
    assert only_rejection(old_hand(old_steal(), "1/2 Larch (Seven Cards Stud)")).unsupported


def test_a_summary_has_no_result_until_the_hero_is_named():
    (found,) = read(SUMMARY, "TS20250701 T8800001 E1 NL Hold'em $10.00 + $1.00.ots")
    assert (found.tournament_id, found.started_at, found.currency) == ("8800001", 1751394600, "USD")
    assert (found.buy_in, found.fee, found.entrants) == (10 * UNIT, UNIT, 6)
    assert (found.player, found.place, found.prize) == (None, None, None)


def test_a_summary_counts_the_heros_entries():
    text = SUMMARY.replace("Flint", "Hero").replace('4,"prize":0', '4,"prize":12.125')
    (found,) = read(text, heroes={"wpn": ["Hero"]})
    assert (found.player, found.re_entries, found.place, found.prize) == ("Hero", 1, 4, 121_250)
    assert found.buy_in is None


def test_a_cut_summary_is_refused():
    assert only_rejection(SUMMARY[:-40]).cut_off


def test_a_cancelled_hand_is_not_cut_off():
    found = only_rejection((Path(__file__).parents[1] / "cases/wpn_cancelled_hand.txt").read_text("utf-8"))
    assert (found.reason, found.cut_off) == ("the room cancelled this hand", False)


def test_the_old_summary_checks_a_net_unless_it_is_left_at_zero():
    text = old_hand(old_steal())
    assert "summary says" in only_rejection(text.replace("Wins: 3", "Wins: 2")).reason
    assert only_hand(text.replace("Wins: 3", "Wins: 0").replace("Bets: 2", "Bets: 0")) == only_hand(text)


def test_a_cut_hand_that_runs_into_the_next_costs_only_itself():
    cut = old_hand("", "1/2 Larch Cup, Table 3 (Hold'em)").partition("nn (100)")[0]
    first, second = read(cut + old_hand(old_steal()))
    assert first.cut_off
    assert second == only_hand(old_hand(old_steal()))
