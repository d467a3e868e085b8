"""The traps in 888poker's hands and summaries."""

import re
from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, TournamentSummary
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

CASH, TOURNAMENT = (
    (SAMPLES / "888" / f"scenarios_{kind}.txt").read_text("utf-8").split("\n\n\n")
    for kind in ("cash", "tournament")
)
WALK, RETURNED_BET, MUCKED, SIDE_POT, HI_LO, LIMIT = CASH
ANTES = TOURNAMENT[0]


@pytest.mark.parametrize(
    ("ranks", "suits"),
    [
        ("10 J Q K A", "Kreuz Karo Herz Pik"),
        ("T Kn D K E", "c d h s"),
        ("T B V H A", "c d h s"),
        ("T В Д К Т", "c d h s"),
        ("T J Q K A", "t d c p"),
    ],
    ids=["german", "swedish", "dutch", "russian", "spanish"],
)
def test_cards_in_other_languages(ranks, suits):
    words = dict(zip("TJQKAcdhs", f"{ranks} {suits}".split(), strict=True))
    text = re.sub(
        r"\b([2-9TJQKA])([cdhs])\b", lambda card: words.get(card[1], card[1]) + words[card[2]], HI_LO
    )
    assert only_hand(text) == only_hand(HI_LO)


def test_amounts_with_a_decimal_comma():
    text = re.sub(r"\$([\d.]+)", lambda amount: amount[1].replace(".", ",") + " €", RETURNED_BET)
    hand = only_hand(text)
    assert (hand.currency, nets(hand)["Hero"]) == ("EUR", 18.55)


def test_dates_are_day_first_and_never_invented():
    assert only_hand(WALK).played_at == datetime(2025, 7, 1, 18, 1, tzinfo=UTC).timestamp()
    assert only_hand(WALK.replace(" 01 07 2025 18:01:00", "")).played_at is None


def test_a_dead_blind_has_a_dead_and_a_live_part():
    text = WALK.replace("** Dealing down", "Flint posts dead blind [$0.50 + $1]\n** Dealing down")
    assert nets(only_hand(text.replace("$1.50", "$3"))) == {"Amber": -0.5, "Basalt": 2, "Flint": -1.5}


def test_an_uncalled_bet_paid_as_a_pot_is_not_winnings_even_below_the_rake():
    text = SIDE_POT.replace("$120", "$61") + "\nHero collected [ $1 ]"
    hand = only_hand(text)
    assert (nets(hand)["Hero"], hand.rake) == (19, 3 * UNIT)


def test_currencies():
    assert only_hand(WALK.replace("888poker", "888poker.ca-on")).currency == "CAD"
    assert only_hand(WALK.replace("Real Money", "Practice Play").replace("$", "")).kind == "play"


@pytest.mark.parametrize(
    ("price", "entry"),
    [
        ("0,90 € + 0,10 € - Table #1", Entry("8800001", None, "EUR", 9_000, 1_000)),
        ("Free", Entry("8800001", buy_in=0, fee=0)),
        ("Ticket - Table #1", Entry("8800001")),
    ],
)
def test_buy_in(price, entry):
    assert only_hand(ANTES.replace("$10 + $1 - Table #1", price)).entry == entry


def test_refusals():
    assert "does not balance" in only_rejection(HI_LO.replace("Hero collected [ $7.85 ]", "")).reason
    assert "language" in only_rejection(WALK.replace("7c", "Rk")).reason
    assert "blank" in only_rejection(WALK.replace("Amber", "")).reason


def test_sample_summary():
    assert read_file(SAMPLES / "888" / "summary.txt") == [
        TournamentSummary(
            "888",
            "8800001",
            None,
            "Hero",
            None,
            "USD",
            10 * UNIT,
            UNIT,
            None,
            0,
            entrants=6,
            place=4,
            prize=0,
            bounties=0,
        )
    ]


@pytest.mark.parametrize(("award", "prize"), [("1.204,50 €", 12_045_000), ("a 30 € ticket", None)])
def test_summary_with_rebuys(award, prize):
    (summary,) = read(f"""\
        ***** Cassava Tournament Summary *****
        Tournament ID: 61
        Buy-In: 4,50 € + 0,50 €
        Rebuy: 4,50 €
        Add-On: 3 €
        Amber performed 2 rebuys
        Amber performed 1 add-ons
        Amber finished 2/1310 and won {award}
    """)
    assert (summary.player, summary.currency, summary.rebuy_cost) == ("Amber", "EUR", 12 * UNIT)
    assert (summary.place, summary.entrants, summary.prize) == (2, 1310, prize)


def test_declining_the_big_blind_is_no_decision_and_moves_nobody():
    found = only_hand("""\
        ***** 888poker Hand History for Game 5 *****
        $1/$2 Blinds No Limit Holdem - *** 01 07 2025 18:00:00
        Table Larch 6 Max (Real Money)
        Seat 5 is the button
        Seat 1: Ann ( $50 )
        Seat 2: Bob ( $50 )
        Seat 3: Cy ( $50 )
        Seat 4: Dee ( $50 )
        Seat 5: Eve ( $50 )
        Ann posts small blind [$1]
        Bob folds
        Cy posts big blind [$2]
        ** Dealing down cards **
        Dee folds
        Eve folds
        Ann folds
        ** Summary **
        Cy collected [ $2 ]
        """)
    assert [player.position for player in found.players] == ["SB", "HJ", "BB", "CO", "BTN"]
    assert [action.action for action in found.actions if action.player == 1] == ["forfeit"]
    assert nets(found) == {"Ann": -1, "Cy": 1}


def test_a_doubled_or_lost_blind_and_a_half_written_hand():
    blind = "Amber posts small blind [$0.50]\n"
    assert "twice" in only_rejection(RETURNED_BET.replace(blind, blind * 2)).reason
    assert "without posting" in only_rejection(RETURNED_BET.replace(blind, "")).reason
    assert only_rejection(WALK.partition(blind)[0] + blind + "Basalt folds\n").cut_off


def test_a_win_printed_twice_does_not_pass_for_a_returned_bet():
    won = "Hero collected [ $6.30 ]\n"
    text = WALK.partition("Hero folds")[0] + (
        "Hero raises [$3]\nEmber folds\nFlint folds\nAmber folds\nBasalt calls [$2]\n"
        f"** Dealing flop ** [ 3c, 7d, Ks ]\nBasalt checks\nHero bets [$6.50]\nBasalt folds\n** Summary **\n{won}"
    )
    assert nets(only_hand(text))["Hero"] == 3.3
    assert "printed twice" in only_rejection(text + won).reason


def test_a_post_that_lost_its_amount_is_not_ignored():
    text = WALK.replace("** Dealing down", "Ember posts big blind \n** Dealing down")
    assert "may carry money" in only_rejection(text).reason


def test_a_half_written_hand_with_no_small_blind_is_no_walk():
    head = re.sub(r".* posts (ante|small).*\n", "", ANTES.partition("Cobalt folds")[0])
    assert only_rejection(f"{head}Hero folds\n").cut_off


def test_a_lost_bet_is_missed_beside_a_newcomers_blind_too():
    head = WALK.partition("** Dealing down")[0] + "Flint posts big blind [$1]\n** Dealing down cards **\n"
    rest = (
        "Hero raises [$9]\nEmber folds\nFlint folds\nAmber folds\nBasalt calls [$8]\nCobalt folds\n"
        "** Dealing flop ** [ 2c, 7d, Ks ]\nBasalt checks\nHero bets [$5]\nBasalt folds\n"
        "** Summary **\nHero collected [ $20.40 ]\n"
    )
    assert nets(only_hand(f"{head}Cobalt calls [$1]\n{rest}"))["Cobalt"] == -1
    assert "misses a turn" in only_rejection(head + rest).reason
