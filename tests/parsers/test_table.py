from itertools import pairwise

import pytest

from parsers.game.awards import awards
from parsers.game.chips import UNIT
from parsers.game.table import tables
from tests.parsers.helpers import SCENARIO_FILES, only_hand, read_file, sample_id

CAPPED_RAKE = """\
    PokerStars Hand #7:  Hold'em No Limit ($1/$2 USD) - 2026/03/01 14:00:00 ET
    Table 'Elm' 6-max Seat #1 is the button
    Seat 1: Ann ($200 in chips)
    Seat 2: Bob ($25 in chips)
    Seat 3: Cy ($100 in chips)
    Seat 4: Dee ($100 in chips)
    Bob: posts small blind $1
    Cy: posts big blind $2
    Dee: posts small & big blinds $3
    *** HOLE CARDS ***
    Dee: checks
    Ann: raises $18 to $20
    Bob: raises $5 to $25 and is all-in
    Cy: calls $23
    Dee: folds
    Ann: calls $5
    *** FLOP *** [2c 7d 9h]
    Cy: bets $10
    Ann: raises $165 to $175 and is all-in
    Cy: calls $65 and is all-in
    Uncalled bet ($100) returned to Ann
    *** TURN *** [2c 7d 9h] [Js]
    *** RIVER *** [2c 7d 9h Js] [3s]
    *** SHOW DOWN ***
    Cy: shows [Kc Kd]
    Ann: shows [Ac Ad]
    Ann collected $150 from side pot
    Bob: shows [Qc Qd]
    Ann collected $75 from main pot
    *** SUMMARY ***
    Total pot $228 Main pot $75. Side pot $150. | Rake $3
    """


def chips(amounts):
    return [amount and amount / UNIT for amount in amounts]


def paid(text):
    hand = only_hand(text)
    return [(award.pot, hand.players[award.player].name, award.amount / UNIT) for award in awards(hand)]


def test_each_pot_pays_what_is_printed_however_the_rake_falls():
    assert paid(CAPPED_RAKE) == [(0, "Ann", 75), (1, "Ann", 150)]


def test_odd_chips_stay_in_the_pot_that_was_split():
    tied = (
        CAPPED_RAKE.replace("[Qc Qd]", "[Ah As]")
        .replace("Ann collected $150 from side pot", "Ann collected $188.01 from pot")
        .replace("Ann collected $75 from main pot", "Bob collected $39.99 from pot")
        .replace("Rake $3", "Rake $0")
    )
    assert paid(tied) == [(0, "Ann", 38.01), (0, "Bob", 39.99), (1, "Ann", 150)]


def test_pots_are_not_guessed_where_the_cards_do_not_explain_the_payout():
    odd = CAPPED_RAKE.replace("Ann collected $75", "Bob collected $75")
    assert paid(odd) == [(None, "Ann", 150), (None, "Bob", 75)]


def test_a_dead_blind_is_in_the_pot_and_no_bet():
    first = next(table for table in tables(only_hand(CAPPED_RAKE)) if table.turn)
    assert chips(first.bets) == [0, 1, 2, 2]
    assert (first.pot, first.pots[0].size) == (6 * UNIT, UNIT)


def test_side_pots_are_made_as_the_bets_are_pulled_in():
    moments = tables(only_hand(CAPPED_RAKE))
    flop = next(table for table in moments if table.street)
    assert (flop.board, flop.all_in, flop.pots) == ("2c7d9h", (1,), ((78 * UNIT, (0, 1, 2)),))
    assert moments[-1].pots == ((78 * UNIT, (0, 1, 2)), (150 * UNIT, (0, 2)))


def test_what_is_legal():
    turns = [table.turn for table in tables(only_hand(CAPPED_RAKE)) if table.turn]
    assert [(turn.player, *chips(turn[1:])) for turn in turns] == [
        (3, 0, 4, 99),
        (0, 2, 4, 200),
        (1, 19, 25, 25),
        (2, 23, 43, 100),
        (3, 23, 43, 99),
        (0, 5, None, None),  # Bob's all-in was less than a raise
        (2, 0, 2, 75),
        (0, 10, 20, 175),
        (2, 65, None, None),
    ]


@pytest.mark.parametrize("path", SCENARIO_FILES, ids=sample_id)
def test_the_table_agrees_with_the_ledger(path):
    for hand in read_file(path):
        if not hasattr(hand, "players"):
            continue
        moments = tables(hand)
        for table, coming in pairwise(moments):
            assert sum(pot.size for pot in table.pots) + sum(table.bets) == table.pot
            if table.turn and coming.action.decision in ("bet", "raise"):
                assert table.turn.min_raise_to <= coming.bets[table.turn.player] <= table.turn.max_raise_to
        end = moments[-1]
        assert (end.pot, end.board) == (hand.pot, hand.board)
        assert end.pots == hand.pots or len(end.live) == 1
        assert list(end.stacks) == [player.stack - player.put_in for player in hand.players]
        assert sum(award.amount for award in awards(hand)) == hand.pot - hand.rake
