from datetime import UTC, datetime
from math import inf

import pytest

from parsers.game.chips import UNIT, UNKNOWN_STACK
from parsers.game.hand import Hand, Rejection
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

BOARD = "d db Td4s2h, d db Kc, d db 7c"
STOLEN = {"p1": -1, "p2": -2, "p3": 3}


def phh(
    actions="p3 cbr 6, p1 f, p2 f", variant="NT", stacks=(50, 50, 50), blinds=(1, 2, 0), antes=None, **fields
):
    hand = {
        "variant": repr(variant),
        "antes": antes or [0] * len(stacks),
        "blinds_or_straddles": list(blinds),
        "starting_stacks": list(stacks),
        "actions": actions.split(", "),
    }
    return "".join(f"{key} = {value}\n" for key, value in (hand | fields).items())


@pytest.mark.parametrize("result", [{}, {"winnings": [0, 0, 5]}, {"finishing_stacks": [49, 48, 53]}])
def test_an_uncontested_pot(result):
    hand = only_hand(phh("p3 cbr 6 # a steal, # a remark, p1 f, p2 f", **result))
    assert nets(hand) == {"p1": -1, "p2": -2, "p3": 3}
    assert (hand.played_at, hand.kind, hand.anonymous) == (None, "play", True)


def test_a_time_without_a_zone_is_the_users():
    hand = only_hand(phh(year=2025, month=7, day=1, time="08:00:00"), own_zone="America/Toronto")
    assert hand.played_at == datetime(2025, 7, 1, 12, tzinfo=UTC).timestamp()


def test_finishing_stacks_must_follow_from_the_bets():
    assert "ends with 40" in only_rejection(phh(finishing_stacks=[40, 48, 53])).reason


def test_heads_up_the_blinds_and_antes_are_reversed():
    hand = only_hand(phh("p2 f", stacks=(50, 50), blinds=(1, 2), antes=[0, 3]))
    assert [player.position for player in hand.players] == ["BB", "BTN"]
    assert [(a.player, a.amount / UNIT) for a in hand.actions][:3] == [(0, 3), (1, 1), (0, 2)]


def test_straddles_posts_and_button_blinds():
    hand = only_hand(phh("p4 f, p1 f, p2 f", stacks=[50] * 4, blinds=(1, 2, 4, -2)))
    assert [action.action for action in hand.actions][:4] == ["small_blind", "big_blind", "straddle", "post"]
    hand = only_hand(phh("p1 f, p2 f", "NS", blinds=(0, 0, 2), antes=[1, 1, 1]))
    assert (hand.game, hand.big_blind, nets(hand)) == ("shortdeck", 2 * UNIT, {"p1": -1, "p2": -1, "p3": 2})


def test_side_pots_go_by_the_cards():
    actions = f"d dh p1 AsAd, p3 cbr 50, p1 cc, p2 cc, p1 sm -, p2 sm QsQd, p3 sm JsJd, {BOARD}"
    assert nets(only_hand(phh(actions, stacks=(10, 30, 50)))) == {"p1": 20, "p2": 10, "p3": -30}


def test_a_muck_gives_up_the_pot():
    hand = only_hand(phh(f"d dh p2 AsAd, p3 cbr 50, p1 f, p2 cc, {BOARD}, p3 sm ????, p2 sm"))
    assert nets(hand) == {"p1": -1, "p2": -50, "p3": 51}


def test_hi_lo_is_quartered_with_the_odd_chip_high():
    actions = f"p3 cbr 4, p1 f, p2 cc, {BOARD}, p2 sm KsKdAh3h, p3 sm As3s9d9h"
    assert nets(only_hand(phh(actions, "FO/8", stacks=(50, 4, 4)))) == {"p1": -1, "p2": 3, "p3": -2}


def test_an_undecided_showdown_is_rejected():
    assert "neither the result" in only_rejection(phh(f"p3 cbr 50, p1 f, p2 cc, {BOARD}, p2 sm AsAd")).reason
    assert only_rejection(phh(f"d dh p2 AsAd, d dh p3 KsKd, p3 cc, p1 f, p2 cc, {BOARD}")).cut_off


def test_the_id_tells_apart_hands_of_one_number_but_not_spellings_of_one_hand():
    first = only_hand(phh(hand=0), "a.phh")
    assert only_hand(phh("p3 cbr 7, p1 f, p2 f", hand=0)).key != first.key
    assert only_hand("[9]\n" + phh(hand=0).replace("'", '"'), "b.phhs") == first


def test_a_date_needs_a_day_and_keeps_its_zone():
    assert only_hand(phh(year=2025)).played_at is None
    hand = only_hand(phh(year=2025, month=7, day=1, time="08:00:00", time_zone="'America/Toronto'"))
    assert hand.played_at == datetime(2025, 7, 1, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (phh(variant="F7S"), "stud is not a tracked game"),
        (phh("p3 pb"), "not understood"),
        (phh().replace("antes", "_antes"), "antes or the blinds"),
        (phh(_notes='"""never closed'), "cut off"),
        (phh(_notes="[" * 5000 + "]" * 5000), "levels deep"),
        (phh()[:-9], "cut off"),
    ],
    ids=["stud", "unknown", "no antes", "open string", "deep", "cut"],
)
def test_a_bad_hand_spares_its_neighbours(bad, reason):
    results = read(f"[1]\n{phh()}[2]\n{bad}\n[3]\n{phh()}")
    assert [type(result) for result in results] == [Hand, Rejection, Hand]
    assert reason in results[1].reason


def test_the_last_hand_may_have_fewer_fields():
    results = read(f"[1]\n{phh(players=['Ann', 'Bob', 'Cy'])}[2]\n{phh()}")
    assert [nets(hand) for hand in results] == [{"Ann": -1, "Bob": -2, "Cy": 3}, STOLEN]


@pytest.mark.parametrize(
    "note",
    [
        '"""\n[2]\nvariant = "NT"\n[a remark]\n"""',
        "'''\n[2]\nPokerStars Hand #1: Hold'em No Limit\n'''",
        "[\n[1],\n[2]\n]",
    ],
)
def test_a_value_may_have_lines_that_look_like_tables(note):
    assert nets(only_hand(f"_note = {note}\n{phh()}")) == STOLEN
    assert [nets(hand) for hand in read(f"[1]\n{phh(_note=note)}[2]\n{phh(_note=note)}")] == [STOLEN] * 2


@pytest.mark.parametrize("above", ["# PokerStars Hand #1: Hold'em No Limit\n", "# it's [long]\n" * 500, ""])
def test_comments_and_the_order_of_fields_do_not_matter(above):
    backwards = "\n".join(reversed(phh().replace("variant", '"variant"').splitlines()))
    assert only_hand(above + backwards) == only_hand(phh())


@pytest.mark.parametrize(("name", "second"), [("", Hand), ("2]", Rejection)])
def test_a_damaged_table_name_costs_no_other_hand(name, second):
    results = read(f"[1]\n{phh()}{name}\n{phh()}[3]\n{phh()}")
    assert [type(result) for result in results] == [Hand, second, Hand]


@pytest.mark.parametrize(
    ("antes", "stack", "trimmed", "want"),
    [
        ([1, 1, 1], 100, None, [2, -1, -1]),
        ([5, 5, 5], 2, None, [10, -5, -5]),
        ([5, 5, 5], 2, "true", [4, 1, -5]),
        ([1, 1, 3], 100, None, [4, -1, -3]),
        ([1, 1, 3], 100, "true", [2, -1, -1]),
    ],
)
def test_antes_without_blinds_are_trimmed_only_on_request(antes, stack, trimmed, want):
    checks = "p1 cc, " * (stack > 5) + "p2 cc, p3 cc"
    play = ", ".join(f"{street}, {checks}" for street in ["d dh p1 AsAd", *BOARD.split(", ")])
    fields = {"ante_trimming_status": trimmed} if trimmed else {}
    text = phh(
        f"{play}, p1 sm -, p2 sm QsQd, p3 sm JsJd",
        "NT",
        (stack, 100, 100),
        (0, 0, 0),
        antes,
        min_bet=2,
        **fields,
    )
    assert [player.net / UNIT for player in only_hand(text).players] == want


@pytest.mark.parametrize(("finishing", "called"), [([47, 9, 47], 3), ([46, 9, 48], 4)])
def test_the_result_tells_what_a_short_big_blind_costs_to_call(finishing, called):
    actions = "p3 cc, p1 cc, d db Td4s2h, p1 cc, p3 cbr 9, p1 f, d db Kc, d db 7c"
    hand = only_hand(phh(actions, stacks=(50, 3, 50), blinds=(2, 4, 0), finishing_stacks=finishing))
    assert hand.players[0].put_in == called * UNIT


@pytest.mark.parametrize("result", [{}, {"winnings": [0, 0, 5]}, {"finishing_stacks": [inf, 48, inf]}])
def test_stacks_may_be_unknown(result):
    hand = only_hand(phh(stacks=(inf, 50, inf), **result))
    assert (nets(hand), hand.players[0].stack) == (STOLEN, UNKNOWN_STACK)


def test_names_may_be_blank():
    assert only_hand(phh(players=["", "", ""])) == only_hand(phh())
    first, second = (only_hand(phh(players=["", "", "Cy"], hand=number)) for number in (1, 2))
    assert nets(first).keys() & nets(second).keys() == {"Cy"}


@pytest.mark.parametrize(
    ("board", "known"), [("??????, d db ??, d db ??", ""), ("Td4s2h, d db K?, d db 7c", "Td4s2h")]
)
def test_board_cards_may_be_unknown(board, known):
    actions = f"p3 cbr 50, p1 f, p2 cc, d db {board}, p2 sm AsAd, p3 sm QsQd"
    hand = only_hand(phh(actions, winnings=[0, 101, 0]))
    assert (hand.board, nets(hand)) == (known, {"p1": -1, "p2": 51, "p3": -50})
    assert "neither the result" in only_rejection(phh(actions)).reason


@pytest.mark.parametrize(("shown", "net"), [("????", -50), ("8s??", -50), ("Ks??", 51), ("K?Q?", -50)])
def test_only_the_cards_that_are_turned_up_play(shown, net):
    assert nets(only_hand(phh(f"p3 cbr 50, p1 f, p2 cc, {BOARD}, p2 sm {shown}, p3 sm QsQd")))["p2"] == net


def test_a_zone_of_one_word():
    hand = only_hand(phh(year=2025, month=7, day=1, time="20:00:00", time_zone="'Japan'"))
    assert hand.played_at == datetime(2025, 7, 1, 11, tzinfo=UTC).timestamp()


def test_join():
    blocks, results = zip(*read_bytes((SAMPLES / "phh/scenarios_cash.phhs").read_bytes()), strict=True)
    assert read(formats()["phh"].join(blocks)) == list(results)
