"""The traps in Full Tilt's hands and summaries."""

from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand, TournamentSummary
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

CASH, TOURNAMENT = (
    (SAMPLES / "fulltilt" / f"scenarios_{kind}.txt").read_text("utf-8").split("\n\n\n")
    for kind in ("cash", "tournament")
)
WALK, RETURNED_BET, MUCKED, SIDE_POT, HI_LO, LIMIT = CASH
SUMMARY = (SAMPLES / "fulltilt" / "summary.txt").read_text("utf-8")


def test_the_older_header_with_a_worded_date():
    header = "FullTiltPoker Game #7000000006: Table Alder (heads up) - $1/$2 - Limit Hold'em - 14:06 ET"
    text = f"{header} - Tue, July 1, 2025\n" + LIMIT.partition("\n")[2]
    assert only_hand(text) == only_hand(LIMIT)
    assert only_hand(text).played_at == datetime(2025, 7, 1, 18, 6, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("level", ["$0.50/$1 - $30 Cap No Limit Hold'em", "CAP NL Hold'em - $0.50/$1"])
def test_capped_and_run_twice(level):
    hand = only_hand(f"""\
        Full Tilt Poker Game #53: Table Fir (6 max) - {level} - 10:00:00 ET - 2013/02/03
        Seat 1: Amber ($80)
        Seat 2: Hero ($90)
        Amber posts the small blind of $0.50
        Hero posts the big blind of $1
        The button is in seat #1
        Amber raises to $30, and is capped
        Hero calls $29, and is capped
        Amber shows [Ac Ad]
        Hero shows [Ks Kd]
        *** FLOP *** [2c 7d Jh] (Total Pot: $60, 2 Players)
        *** TURN 1 *** [2c 7d Jh] [4c]
        *** RIVER 1 *** [2c 7d Jh 4c] [9s]
        *** TURN 2 *** [2c 7d Jh] [Kh]
        *** RIVER 2 *** [2c 7d Jh Kh] [3s]
        Amber wins pot 1 ($28.50) with a pair of Aces
        Hero wins pot 2 ($28.50) with three of a kind, Kings
        *** SUMMARY ***
        Total pot $60 | Rake $3
        *** SUMMARY 1 ***
        Pot 1 $28.50
        Board: [2c 7d Jh 4c 9s]
        *** SUMMARY 2 ***
        Pot 2 $28.50
        Board: [2c 7d Jh Kh 3s]
    """)
    assert (hand.board, hand.other_boards) == ("2c7dJh4c9s", ("2c7dJhKh3s",))
    assert nets(hand) == {"Amber": -1.5, "Hero": -1.5}


def test_notices_chat_and_a_win_told_only_in_the_summary():
    noise = "Ember has 15 seconds left to act\nEmber: Flint calls $4\nvisitor adds $40\nEmber folds"
    text = RETURNED_BET.replace("Ember folds", noise).replace("Hero wins the pot ($37.55)\n", "")
    assert only_hand(text) == only_hand(RETURNED_BET)


def test_a_hand_cut_off_in_mid_file_loses_only_itself():
    cut, whole = read(MUCKED[:400] + WALK)
    assert cut.cut_off
    assert isinstance(whole, Hand)


def test_kinds():
    assert only_hand(TOURNAMENT[0]).entry == Entry("8800001", "$10 + $1 Sit & Go", "USD", 10 * UNIT, UNIT)
    assert only_hand(WALK.replace("$", "")).kind == "play"
    assert only_rejection(LIMIT.replace("Hold'em", "2-7 Triple Draw")).unsupported


def test_sample_summary():
    started = datetime(2025, 7, 1, 18, 30, tzinfo=UTC).timestamp()
    assert read(SUMMARY) == [
        TournamentSummary(
            "fulltilt",
            "8800001",
            "$10 + $1 Sit & Go",
            "Hero",
            started,
            "USD",
            10 * UNIT,
            UNIT,
            re_entries=0,
            rebuy_cost=0,
            entrants=6,
            place=4,
            prize=0,
            ticket=0,
            bounties=0,
            prize_pool=60 * UNIT,
            prizes=(39 * UNIT, 21 * UNIT),
        )
    ]


@pytest.mark.parametrize(
    ("row", "prize", "ticket"),
    [
        ("4: Hero, $1,200.50", 12_005_000, 0),
        ("4: Hero, $26 Satellite Token", 0, 26 * UNIT),
        ("4: Hero, Step 3 Ticket", None, None),
        ("4: Hero, 100 FTP", None, None),
        ("", None, None),
    ],
)
def test_awards(row, prize, ticket):
    (summary,) = read(SUMMARY.replace("4: Hero", row))
    assert (summary.place, summary.prize, summary.ticket) == (4, prize, ticket)


def test_rebuys_and_bounties():
    lines = "Rebuy: $10\nAdd-On: $5\nKnockout Bounty: $2\nHero performed 3 Rebuys\nHero performed 1 Add-On\n"
    (summary,) = read(SUMMARY.replace("6 Entries", f"{lines}Hero received 2 Knockout Bounty Awards"))
    assert (summary.rebuy_cost, summary.bounties, summary.entrants) == (35 * UNIT, 4 * UNIT, None)


def test_each_match_of_a_matrix_is_its_own_tournament():
    (summary,) = read(SUMMARY.replace("(8800001)", "(8800001) Match 2"))
    hand = only_hand(TOURNAMENT[0].replace("Table 1", "Match 2"))
    assert summary.tournament_id == hand.entry.tournament_id == "8800001-2"


def test_a_hand_glued_to_a_cut_one_is_found_past_a_blank_line():
    first, second = (text.strip().replace("\n", "\n\n", 1) for text in (WALK, RETURNED_BET))
    cut, whole = read(first.partition(")\nSeat 2")[0] + second)
    assert (cut.hand_id, cut.cut_off, whole) == ("7000000001", True, only_hand(RETURNED_BET))
