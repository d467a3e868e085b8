import re

import pytest

from parsers.game import limits
from parsers.game.errors import HandError
from parsers.game.hand import Hand
from parsers.text import money
from tests.helpers import CASH, SAMPLES
from tests.parsers.helpers import only_hand, only_rejection, read

WALK, RAISED, MUCKED, SIDE_POT, *_ = CASH.split("\n\n\n\n")


@pytest.mark.parametrize(
    ("hand", "old", "new", "reason"),
    [
        (RAISED, "collected $37.55", "collected $37.56", "the summary says 37.55"),
        (RAISED, "Rake $1.95", "Rake $1.90", "does not balance"),
        (RAISED, "Total pot $39.50", "Total pot $49.50", "printed as 49.5"),
        (RAISED, "Uncalled bet ($25)", "Uncalled bet ($50)", "25 was uncalled"),
        (RAISED, "Basalt: calls $3", "Basalt: calls $2", "with 3 to call"),
        (RAISED, "Basalt: calls $3", "Basalt: calls $5", "more than the bet"),
        (RAISED, "Cobalt: folds\n", "", "neither folds nor calls"),
        (RAISED, "*** FLOP", "*** FL0P", "a line may be missing"),
        (RAISED, "Basalt: checks", "Flint: checks", "acts after folding"),
        (RAISED, "Basalt: checks", "Basalt: tips the dealer $1", "may carry money"),
        (RAISED, "Hero ($100 in", "Hero ($30 in", "left to bet"),
        (RAISED, "[Ah Kh]", "[Ah Kd]", "Kd is dealt twice"),
        (RAISED, "Seat 5: Ember ($", "Seat 4: Ember ($", "one seat"),
        (RAISED, "14:02:00", "25:02:00", "not a date"),
        (RAISED, "Cobalt", "C" * 300, "longer than 200"),
        (RAISED, "Basalt: checks", "x" * 3000, "a line is longer"),
        (RAISED, "Basalt: checks\n", "chat\n" * (limits.HAND_CHARACTERS // 4), "the hand is longer"),
        (SIDE_POT, "Cobalt ($20 in", "Cobalt ($25 in", "said to be all-in"),
    ],
    ids=lambda value: value[:24],
)
def test_a_hand_that_does_not_add_up_is_refused(hand, old, new, reason):
    assert old in hand
    assert reason in only_rejection(hand.replace(old, new)).reason


def test_a_short_all_in_cannot_win_the_side_pot():
    assert (
        "wins more than an all-in"
        in only_rejection(SIDE_POT.replace("$79", "$9").replace("$59.50", "$129.50")).reason
    )


def test_a_chance_to_raise_needs_chips_beyond_the_call():
    hand = only_hand(SIDE_POT)
    assert [(a.action, a.can_raise) for a in hand.actions[2:6]] == [
        ("raise", True),
        ("raise", True),
        ("call", False),
        ("fold", False),
    ]


@pytest.mark.parametrize(
    ("changes", "positions"),
    [
        ({"Seat #6 is": "Seat #7 is"}, "SB BB LJ HJ CO BTN"),
        (
            {
                "Amber: posts small blind $0.50\n": "",
                "Amber: folds\n": "",
                "Uncalled bet ($0.50) returned to Basalt\n": "",
            },
            "BB LJ HJ CO BTN",
        ),
    ],
    ids=["dead button", "no small blind"],
)
def test_positions(changes, positions):
    text = WALK
    for old, new in changes.items():
        text = text.replace(old, new)
    assert [player.position for player in sorted(only_hand(text).players)] == positions.split()


def test_identity_is_site_id_seats_and_stacks():
    key = only_hand(WALK).key
    assert (
        only_hand(WALK.replace("20:01:00 CET", "18:01:00 UTC")).key == key == 110368165341614618
    )  # stored keys must never change
    assert key not in {
        only_hand(WALK.replace(*change)).key
        for change in (("$101", "$99"), ("Flint", "Slate"), ("#70", "#71"))
    }


def test_hands_of_two_rooms_in_one_file_are_all_read():
    other = (SAMPLES / "ggpoker/scenarios_cash.txt").read_text()
    assert [hand.site for hand in read(CASH + other + CASH) if isinstance(hand, Hand)] == [
        "pokerstars"
    ] * 6 + ["ggpoker"] * 6 + ["pokerstars"] * 6


@pytest.mark.parametrize("text", ["", "-5", "1,2,3", "1.2.3", "9" * 20, "five"])
def test_what_is_not_an_amount(text):
    with pytest.raises(HandError):
        money.amount(text)


@pytest.mark.parametrize("site", ["pokerstars", "ggpoker", "winamax", "888", "fulltilt"])
@pytest.mark.parametrize("order", [1, -1])
def test_hands_and_a_summary_joined_in_one_file(site, order):
    texts = [
        (SAMPLES / site / name).read_text("utf-8-sig") for name in ("summary.txt", "scenarios_tournament.txt")
    ]
    assert read("\n\n\n".join(texts[::order])) == [found for text in texts[::order] for found in read(text)]


def test_an_amount_beside_a_fold_moves_nothing():
    text = (SAMPLES / "ipoker/scenarios_cash.xml").read_text("utf-8")
    changed = re.sub(
        r'<action[^>]* type="0"[^>]*>', lambda tag: re.sub(r'sum="[^"]*"', 'sum="1"', tag[0]), text
    )
    assert (changed != text, read(changed)) == (True, read(text))


def test_a_shared_seat_is_refused_after_a_like_hand_where_it_did_no_harm():
    harmless = WALK.replace("Seat 5: ", "Seat 4: Idle ($50 in chips) is sitting out\nSeat 5: ", 1)
    assert len(only_hand(harmless).players) == 6
    shared = harmless
    for seat in (2, 3, 4):
        shared = shared.replace(f"Seat {seat}: ", f"Seat {seat - 1}: ", 1)
    assert "one seat" in only_rejection(shared).reason
