from parsers.game.chips import UNIT
from tests.parsers.helpers import SAMPLES, read, read_file

HANDS = read_file(SAMPLES / "clubgg/dead_button.txt")


def test_it_is_a_site_of_its_own_with_named_tournaments():
    assert {(hand.site, hand.entry.name, hand.table_name) for hand in HANDS} == {
        ("clubgg", "Harbour Turbo 2K", None)
    }


def test_a_button_on_seat_0_and_a_missing_big_blind():
    assert [(hand.hero.net / UNIT, hand.hero.position) for hand in HANDS] == [
        (-500, "SB"),
        (2800, "BTN"),
        (-125, "BTN"),
        (1490, "CO"),
    ]


def test_its_hands_are_told_from_ggpokers_in_one_file():
    texts = [(SAMPLES / site / "scenarios_tournament.txt").read_text() for site in ("ggpoker", "clubgg")]
    assert [hand.site for hand in read("\n\n".join(texts))] == ["ggpoker"] * 2 + ["clubgg"] * 2
