from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand, Rejection, TournamentSummary
from tests.parsers.helpers import SAMPLES, nets, only_hand, read, read_file

BLINDS = "Ann: posts small blind $1; Bob: posts big blind $2"
RUN_OUT = "*** FLOP *** [6c 7d 8h]; *** TURN *** [6c 7d 8h] [Qs]; *** RIVER *** [6c 7d 8h Qs] [Kd]"
ALL_IN = f"{BLINDS}; Hero: raises $48 to $50 and is all-in; Ann: folds; Bob: calls $48"
SUMMARY = (SAMPLES / "ggpoker/summary.txt").read_text("utf-8")


def hand(body, game="Hold'em No Limit ($1/$2)"):
    return f"""Poker Hand #RC5: {game} - 2025/07/01 18:00:00
Table 'Larch' 6-max Seat #3 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Hero ($50 in chips)
{body.replace("; ", chr(10))}
"""


@pytest.mark.parametrize(
    ("deal", "hero", "bob"),
    [
        ("Hero: Chooses to EV Cashout; Hero: Pays Cashout Risk ($20)", 28, -50),
        ("Bob: Chooses to EV Cashout; Bob: Receives Cashout ($19)", 48, -31),
        ("Hero: get an all-in insurance (premium ($4)); Hero: pay premium of all-in insurance ($4)", 44, -50),
    ],
)
def test_deals_beside_the_pot(deal, hero, bob):
    end = "Hero collected $98 from pot; Total pot $101 | Rake $2 | Jackpot $0.5 | Bingo $0 | Tax $0.5"
    found = only_hand(hand(f"{ALL_IN}; {RUN_OUT}; {deal}; {end}"))
    assert nets(found) == {"Ann": -1, "Bob": bob, "Hero": hero}
    assert (sum(p.side_deal for p in found.players), found.rake) == (1, 3 * UNIT)


@pytest.mark.parametrize(("paid", "rake"), [("98", 3), ("98.5", 2.5), ("98.25", None)])
def test_tax_is_printed_whether_or_not_it_leaves_the_pot(paid, rake):
    end = f"Hero collected ${paid} from pot; Total pot $101 | Rake $2 | Jackpot $0.5 | Tax $0.5"
    (found,) = read(hand(f"{ALL_IN}; {RUN_OUT}; {end}"))
    assert (found.rake / UNIT if isinstance(found, Hand) else None) == rake


def test_a_cash_drop_run_twice():
    found = only_hand(
        hand(
            f"Cash Drop to Pot : total $20; {ALL_IN}; {RUN_OUT.replace('*** ', '*** FIRST ', 1)}; "
            "*** SECOND RIVER *** [6c 7d 8h Qs] [2d]; Hero collected $59 from pot; "
            "Bob collected $59 from pot; Total pot $121 | Rake $3"
        )
    )
    assert nets(found) == {"Ann": -1, "Bob": 9, "Hero": 9}
    assert (found.house_money, found.other_boards) == (20 * UNIT, ("6c7d8hQs2d",))


def test_a_straddle_is_a_total_and_a_missed_blind_is_dead():
    found = only_hand(
        hand(
            f"{BLINDS}; Hero: posts missed blind $1; Hero: posts big blind $2; Hero: straddle $4; "
            "Ann: folds; Bob: folds; Uncalled bet ($2) returned to Hero; "
            "Hero collected $6 from pot; Total pot $6"
        )
    )
    assert nets(found) == {"Ann": -1, "Bob": -2, "Hero": 3}
    assert "raise" not in [action.action for action in found.actions]


def test_short_deck():
    body = (
        "Ann: posts the ante $2; Bob: posts the ante $2; Hero: posts the ante $2; "
        "Hero: posts button blind $2; Ann: calls $2; Bob: folds; Hero: checks; "
        "*** FLOP *** [6c 7d 8h]; Ann: Bet & Muck $5; Hero: folds; "
        "Uncalled bet ($5) returned to Ann; Ann collected $10 from pot; Total pot $10"
    )
    found = only_hand(hand(body, "ShortDeck No Limit ($2)"))
    assert (found.game, found.big_blind) == ("shortdeck", 2 * UNIT)
    assert nets(found) == {"Ann": 6, "Bob": -2, "Hero": -4}


def test_a_tournament_named_after_another_game_in_the_users_zone():
    game = "Tournament #77, Omaha Lovers $5 Hold'em No Limit - Level11(1/2(0))"
    text = hand(f"{ALL_IN}; {RUN_OUT}; Hero collected 101 from pot; Total pot 101", game)
    found = only_hand(text, time_zones={"ggpoker": "Europe/Paris"})
    assert (found.game, found.entry) == ("holdem", Entry("77", "Omaha Lovers $5"))
    assert found.played_at == 1751385600


def test_summary():
    assert read(SUMMARY + "\n" + SUMMARY) == [
        TournamentSummary(
            "ggpoker",
            "8800001",
            "Larch Cup $11",
            "Hero",
            1751394600,
            "USD",
            10 * UNIT,
            UNIT,
            0,
            None,
            6,
            4,
            0,
            0,
            0,
            prize_pool=60 * UNIT,
            bounties_in_prize=True,
            own_clock=True,
        )
    ]


def test_the_fee_is_the_middle_part_of_three():
    (found,) = read(SUMMARY.replace("$10+$1", "$1.125+$0.2+$1.175"))
    assert (found.buy_in, found.fee) == (23_000, 2_000)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("You made 2 re-entries and received a total of $1,200.5.", (2, 12_005_000, 0)),
        ("You made 2 re-buys and received a total of $3.", (2, 3 * UNIT, 0)),
        ("You received a total of $0.\nYou have advanced to Day2.", (0, None, None)),
        ("You received a total of $10 Entry.", (0, 0, 10 * UNIT)),
        ("You received a total of 125,000 chips.", (0, None, None)),
        ("You received a total of ¥70.", (0, None, None)),
        ("You received a total of $1", (None, None, None)),
    ],
)
def test_summary_results(line, result):
    (found,) = read(SUMMARY.replace("You received a total of $0.", line))
    assert (found.re_entries, found.prize, found.ticket) == result


@pytest.mark.parametrize(
    ("name", "profit"), [("spin_gold_summary", 9), ("spin_gold_summary_lost", -3), ("day1_bust", -16)]
)
def test_summaries_without_a_sum_received(name, profit):
    (found,) = read_file(Path(__file__).parent / "ggpoker_files" / f"{name}.txt")
    cost = (found.buy_in + found.fee) * (1 + found.re_entries)
    assert found.prize + found.ticket + found.bounties - cost == profit * UNIT


def test_a_summary_cut_within_the_list_has_no_result():
    (found,) = read(SUMMARY.replace("Hero, $0", "Hero, $12").partition("2\nYou")[0])
    assert found.prize is None


def test_bet_and_muck_may_be_a_raise():
    body = f"{BLINDS}; Hero: Bet & Muck $4 to $6; Ann: folds; Bob: folds; Uncalled bet ($4) returned to Hero"
    found = only_hand(hand(f"{body}; Hero collected $5 from pot; Total pot $5"))
    assert (nets(found)["Hero"], found.actions[2].action) == (3, "raise")


@pytest.mark.parametrize("hand_id", ["RC5", "5"])
def test_a_header_glued_to_a_cut_line(hand_id):
    body = f"{ALL_IN}; {RUN_OUT}; *** SHOWDOWN ***; Hero collected $101 from pot; Total pot $101"
    cut = hand(body, "Tournament #77, AoF Hold'em No Limit - Level1(1/2)").replace("RC5", "TM4")
    for size in range(cut.index(": ") + 2, cut.index("Total")):
        first, second = read(cut[:size] + hand(body).replace("RC5", hand_id))
        assert isinstance(first, Rejection), size
        assert (second.site, second.hand_id, second.kind) == ("ggpoker", hand_id, "cash")


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("Hero: Pays Cashout Risk ($20)", "Seat 3: Hero showed [As Ad] and won ($98), Cashout Risk ($20)"),
        ("Bob: Receives Cashout ($19)", "Seat 2: Bob showed [2s 2d] and lost, EV Cashout ($19)"),
        ("Hero: pay premium of all-in insurance ($4)", "Seat 3: Hero won ($98), AII Premium ($4)"),
    ],
)
def test_a_deal_is_whole_or_rejected(line, summary):
    text = hand(
        f"{ALL_IN}; {RUN_OUT}; {line}; Hero collected $98 from pot; Total pot $101 | Rake $3; {summary}"
    )
    only_hand(text)
    for instead in (f"{line}\n{line}", *(line[:size] for size in range(len(line)))):
        assert [type(found) for found in read(text.replace(line, instead))] == [Rejection], instead


def test_a_hand_with_a_bare_number_is_found_after_a_cut_one():
    walk = "Hero: folds; Ann: folds; Uncalled bet ($1) returned to Bob; Bob collected $2 from pot"
    text = hand(f"{BLINDS}; {walk}; *** SUMMARY ***; Total pot $2 | Rake $0").replace("#RC5", "#5")
    cut, whole = read(text.partition("is the button")[0].replace("#5", "#400004") + text)
    assert (cut.hand_id, whole) == ("400004", only_hand(text))


def test_the_jackpot_fee_is_told_from_rake():
    hands = read((SAMPLES / "ggpoker/scenarios_cash.txt").read_text("utf-8"))
    assert {hand.rake / UNIT: hand.jackpot / UNIT for hand in hands if hand.pot > 141 * UNIT} == {3: 0.25}
