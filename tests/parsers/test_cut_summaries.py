"""A summary that ends too soon is rejected, or leaves its result unknown."""

import pytest

from tests.parsers.helpers import SAMPLES, only_rejection, read

RESULTS = {
    "ggpoker": [("Hero, $0", "Hero, $12.35"), ("total of $0.", "total of $12.35.")],
    "888": [("4/6", "2/6 and won $125.80")],
    "winamax": [("10€ + 1€", "5€ + 5€ + 1€"), ("4th place", "4th place\nYou won 12.35€ + Bounty 2.50€")],
}


def paid(site):
    text = (SAMPLES / site / "summary.txt").read_text("utf-8")
    for old, new in RESULTS.get(site, ()):
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("site", "last_words"),
    [
        ("ggpoker", "total of $12."),
        ("ggpoker", "18:3"),
        ("winamax", "You won 12.3"),
        ("winamax", "Bounty 2."),
        ("winamax", "place\nYou wo"),
        ("winamax", "18:30:00 U"),
        ("winamax", "12.35€"),
        ("winamax", "+ Boun"),
        *(("888", end) for end in ("2/6", "and w", "won $", "$12", "$125", "$125.", "$125.8")),
        ("pokerstars", "20:30:00 C"),
    ],
)
def test_cut_within_an_amount_or_a_time(site, last_words):
    text = paid(site)
    assert read(text)[0].prize is not None
    assert only_rejection(text[: text.index(last_words) + len(last_words)]).cut_off


@pytest.mark.parametrize("site", ["888", "ggpoker", "winamax", "pokerstars", "fulltilt"])
def test_a_result_that_is_plainly_whole_needs_no_line_break(site):
    assert read(paid(site).rstrip()) == read(paid(site))


@pytest.mark.parametrize("prize", ["$125.8", "$125.", "1,20"])
def test_a_half_written_prize_is_cut_even_before_a_line_break(prize):
    assert only_rejection(paid("888").replace("$125.80", prize)).cut_off


def test_a_re_entry_that_is_cut_off_does_not_leave_the_first_entry_as_the_result():
    first = paid("winamax")
    second = first.replace("players : 6", "players : 9")
    assert only_rejection(first + second[: second.index("Tournament started")]).cut_off


def test_a_place_beyond_the_field_is_a_cut_count():
    assert only_rejection(paid("888").replace("2/6", "41/6")).cut_off
