from pathlib import Path

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Hand
from tests.parsers import damage
from tests.parsers.helpers import nets, only_hand, only_rejection, read, read_file
from tests.parsers.sites.test_pokerstars import ALL_IN, BLINDS, RUN_OUT, WALK, ending, hand

FILES = Path(__file__).parent / "pokerstars_files"
RIGHT = {
    "cap_reached": ("pokerstars", "USD", "Hero", 19),
    "converter_posts_an_ante": ("pokerstars", "USD", "Hero", 0.37),
    "converter_total_pot_colon": ("pokerstars", "USD", "Hero", 0.35),
    "french": ("pokerstars", "play", "Ann", 150),
    "leaves_table": ("pokerstars", "USD", "Hero", 0.32),
    "pppoker_header": ("pppoker", "USD", "Hero", 0.31),
    "rupees": ("pokerstars", "INR", "Hero", 0.31),
    "russian": ("pokerstars", "USD", "Ann", 0.15),
}


def from_file(name):
    (found,) = read_file(FILES / f"{name}.txt")
    return found


@pytest.mark.parametrize("name", RIGHT)
def test_right_value(name):
    found = from_file(name)
    (hero,) = [player for player in found.players if player.is_hero]
    assert (found.site, found.currency, hero.name, hero.net / UNIT) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_damage_changes_no_net(name):
    faults = damage.faults(FILES / f"{name}.txt")
    assert [what for kind, what in faults if kind == "false money"] == []


def test_reaching_a_named_cap_is_an_all_in():
    assert [action.all_in for action in from_file("cap_reached").actions if action.amount > UNIT] == [
        True
    ] * 2


def test_who_leaves_the_table():
    assert [player.name for player in from_file("leaves_table").players if player.left_table] == ["Ann"]


def test_a_stranger_may_leave():
    assert not any(player.left_table for player in only_hand(hand(f"Dee7 leaves the table; {WALK}")).players)


@pytest.mark.parametrize(
    ("plain", "converted"),
    [
        ("posts small blind", "posts the small blind of"),
        (" | Rake $0", ""),
        ("Rake $0", "Rake: $0 | Jackpot $0 | Bingo $0"),
        ("Cy: folds", "Dealt to Cy\nCy: folds"),
        ("#123456789", "#RC123456789"),
    ],
)
def test_converters(plain, converted):
    found = only_hand(hand(WALK).replace(plain, converted).replace("Cy", "9f3a"))
    assert (found.site, nets(found)) == ("pokerstars", {"Ann": -1, "Bob": 1})


@pytest.mark.parametrize(
    ("line", "bounty"),
    [
        ("Ann, Cy split the $50 bounty for eliminating Bob", 25),
        ("Cy and Ann split the $0.25 bounty for eliminating Bob", 0.13),
        ("Ann, Bob and Cy split the $30 bounty for eliminating Dee", 10),
        ("Ann, Bob split the $50 bounty for eliminating Cy", 0),
        ('Ann said, "Ann, Cy split the $50 bounty for eliminating Bob"', 0),
    ],
)
def test_a_split_bounty(line, bounty):
    outcome = ending(line).outcome
    assert (outcome.bounties / UNIT if outcome else 0) == bounty


def test_a_split_bounty_with_a_comma_in_a_name():
    game = "Tournament #9, $10+$1 USD Hold'em No Limit - Level I (1/2)"
    text = hand(f"Dealt to Cy [As Ad]; {WALK}; Ann, Cy split the $50 bounty for eliminating Bob", game)
    assert only_hand(text.replace("Ann", "Cy, too")).outcome.bounties == 25 * UNIT


CASH_OUTS = [
    "Total pot $101 | Rake $3; Seat 3: Cy showed [As Ad] and won ($98) with a pair of Aces "
    "(pot not awarded as player cashed out)",
    "Bob collected $98 from pot; Total pot $101 | Rake $3; "
    "Seat 3: Cy (button) showed [As Ad] and lost with a pair of Aces (cashed out).",
]


@pytest.mark.parametrize("end", CASH_OUTS)
@pytest.mark.parametrize("fee", [" | Cash Out Fee $0.80", ""])
def test_a_cash_out_is_whole_or_rejected(end, fee):
    line = f"Cy cashed out the hand for $79.25{fee}"
    text = hand(f"{ALL_IN}; {RUN_OUT}; {line}; {end}")
    assert nets(only_hand(text))["Cy"] == 29.25
    assert "twice" in only_rejection(text.replace(line, f"{line}\n{line}")).reason
    for size in range(len(line)):
        (found,) = read(text.replace(line, line[:size]))
        assert not isinstance(found, Hand) or nets(found)["Cy"] == 29.25, line[:size]


def test_an_early_hand_without_its_big_blind_is_rejected():
    end = "Cy collected $5 from pot; Total pot $5 | Rake $0"
    body = f"{BLINDS}; Cy: raises $2 to $4; Ann: folds; Bob: folds; {end}"
    text = hand(body, time="2006/07/01 14:00:00 ET")
    assert nets(only_hand(text))["Cy"] == 3
    only_rejection(text.replace("Bob: posts big blind $2\n", ""))
