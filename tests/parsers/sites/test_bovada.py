"""The traps in Bovada's layout."""

from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Outcome
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection

CASH, TOURNAMENT = (
    (SAMPLES / "bovada" / f"scenarios_{kind}.txt").read_text("utf-8").split("\n\n\n")
    for kind in ("cash", "tournament")
)
WALK, RETURNED_BET, MUCKED, SIDE_POT, HI_LO, LIMIT = CASH
ANTES, KNOCKED_OUT = TOURNAMENT
MTT = "HH20250701-150000 - 77 - MTT - Night Owl - $2.000 Gtd - $10-$1 - HOLDEM - NL -Tourney No.8800001.txt"


def test_opponents_are_anonymous_and_every_holding_is_known():
    hand = only_hand(MUCKED)
    assert hand.anonymous
    assert hand.all_cards_printed
    assert [player.name for player in hand.players if player.is_hero] == ["Hero"]
    assert [player.name for player in hand.players if player.showed] == ["Hero"]
    assert hand.played_at == datetime(2025, 7, 1, 18, 3, tzinfo=UTC).timestamp()


def test_a_printed_zone_is_honoured():
    hand = only_hand(WALK.replace("14:01:00", "14:01:00 UTC"))
    assert hand.played_at == datetime(2025, 7, 1, 14, 1, tzinfo=UTC).timestamp()


def test_a_holding_given_only_in_the_summary():
    text = "\n".join(line for line in SIDE_POT.split("\n") if "spot [Qs Qh]" not in line)
    player = only_hand(text).players[4]
    assert (player.cards, player.showed) == ("QsQh", True)


def test_zone_needs_no_summary_and_marks_who_leaves():
    text = RETURNED_BET.replace("TBL#5500001 HOLDEM", " Zone Poker ID#9 HOLDEMZonePoker")
    text = text.replace("Dealer : Folds", "Dealer : Leave(Auto)\nDealer : Folds\nEnter(Auto)")
    hand = only_hand(text.partition("Total Pot")[0])
    assert nets(hand)["Hero"] == 18.55
    assert [player.name for player in hand.players if player.left_table] == ["Dealer"]


def test_streets_are_worked_out_where_none_are_printed():
    lines = [line for line in MUCKED.split("\n") if not line.startswith(("*** FL", "*** TU", "*** RI"))]
    assert only_hand("\n".join(lines).replace("$3 to $3", "$3")) == only_hand(MUCKED)


@pytest.mark.parametrize("line", ["Small Blind $0.50", "Bets $10", "Calls $4", "Hand result $33.75"])
def test_an_echoed_line_counts_once(line):
    lines = [own for own in MUCKED.split("\n") for _ in range(4 if own.endswith(line) else 1)]
    assert only_hand("\n".join(lines)) == only_hand(MUCKED)


def test_two_equal_pots_are_not_an_echo():
    text = KNOCKED_OUT.replace("Result-Side Pot 160", "Result 310").replace("Result 460", "Result 310")
    assert nets(only_hand(text))["UTG"] == 395


def test_dead_chips_are_live_up_to_the_big_blind():
    text = WALK.replace("*** HOLE", "UTG : Posts dead chip $1.50\n*** HOLE").replace("$1.50 [", "$3 [")
    text = text.replace("result $1.50", "result $3").replace("Pot($1.50)", "Pot($3)")
    assert nets(only_hand(text)) == {"Small Blind": -0.5, "Big Blind": 2, "UTG": -1.5}


def test_a_walk_without_a_small_blind_pays_nothing():
    hand = only_hand("""\
        Bodog Hand #51 TBL#3 HOLDEM No Limit - 2013-02-03 10:00:00
        Seat 1: Big Blind ($9 in chips)
        Seat 4: Dealer [ME] ($8 in chips)
        Big Blind : Big blind/Bring in $0.25
        *** HOLE CARDS ***
        Dealer  [ME] : Folds
        Big Blind : Return uncalled portion of bet $0.25
        *** SUMMARY ***
        Total Pot($0) | Rake ($0)
    """)
    assert (nets(hand), hand.pot) == ({}, 0)


def test_entrant_numbers_do_not_order_the_seats():
    hand = only_hand(ANTES.replace("Seat 2:", "Seat 914:").replace("Seat 3:", "Seat 60:"))
    assert [player.position for player in hand.players] == ["SB", "BB", "CO", "BTN"]


def test_an_all_in_before_the_deal_can_be_an_ante():
    text = KNOCKED_OUT.replace("(145 in", "(20 in").replace("Big Blind [ME] : All-in 120\n", "")
    text = text.replace("[ME] : Ante chip 25", "[ME] : All-in 20").replace("620", "495")
    hand = only_hand(text.replace("Pot 160", "Pot 415").replace("Result 460", "Result 80"))
    assert (hand.actions[3].action, hand.ante) == ("ante", 25 * UNIT)
    assert nets(hand) == {"UTG": 270, "Dealer": -25, "Small Blind": -225, "Hero": -20}


def test_the_file_name_gives_the_buy_in_of_its_own_tournament_only():
    entry = Entry("8800001", "Night Owl - $2.000 Gtd", "USD", 10 * UNIT, UNIT)
    assert only_hand(ANTES, MTT).entry == entry
    assert only_hand(ANTES, MTT.replace("8800001", "5")).entry == Entry("8800001")


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (["Ranking 4"], Outcome(True, 4, 0)),
        (["Ranking 4", "Prize Cash [$1,020.50]", "Prize Cash [$1,020.50]"], Outcome(True, 4, 10_205_000)),
        (["Ranking 1", "Prize Tournament Ticket [Final - $500 Gtd]"], Outcome(True, 1, None)),
        (["BOUNTY PRIZE [$5]"], Outcome(bounties=5 * UNIT)),
        (["Double rebuys 3000", "Addon 5000"], Outcome(rebuy_cost=30 * UNIT)),
    ],
)
def test_results(lines, outcome):
    text = KNOCKED_OUT.replace("Ranking 4", "\nBig Blind [ME] : ".join(lines))
    assert only_hand(text, MTT).outcome == outcome


def test_play_money():
    assert only_hand(LIMIT.replace("$", "")).kind == "play"


def test_refusals():
    assert only_rejection(WALK.replace("HOLDEM No", "7CARD Fixed")).unsupported
    assert "not understood" in only_rejection(HI_LO.replace("Calls $5", "Insures $5")).reason
    assert "summary says" in only_rejection(MUCKED.replace("result $33.75", "result $33")).reason


def test_a_newer_tournament_header():
    first = "Ignition Hand #1: HOLDEM Tournament #M-20210101000001 TBL#3, Turbo- Level 2 (100/200) [MVS]"
    text = f"{first} - 2021-01-01 01:00:00 UTC\n" + KNOCKED_OUT.partition("\n")[2]
    hand = only_hand(text, MTT.replace("8800001", "M-20210101000001"))
    assert (hand.entry.tournament_id, hand.entry.buy_in) == ("M-20210101000001", 10 * UNIT)
    assert hand.played_at == datetime(2021, 1, 1, 1, tzinfo=UTC).timestamp()
    assert hand.outcome == only_hand(KNOCKED_OUT).outcome
