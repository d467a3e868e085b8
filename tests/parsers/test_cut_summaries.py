"""A summary that ends too soon is rejected, or leaves its result unknown."""

import pytest

from tests.parsers.helpers import SAMPLES, only_rejection, read

RESULTS = {
    "ggpoker": [("Hero, $0", "Hero, $12.35"), ("total of $0.", "total of $12.35.")],
    "winamax": [("4th place", "4th place\nYou won 12.35€ + Bounty 2.50€")],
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
        ("pokerstars", "20:30:00 C"),
    ],
)
def test_cut_within_an_amount_or_a_time(site, last_words):
    text = paid(site)
    assert read(text)[0].prize is not None
    assert only_rejection(text[: text.index(last_words) + len(last_words)]).cut_off


def test_a_place_beyond_the_field_is_a_cut_count():
    assert only_rejection(paid("888").replace("4/6", "41/6")).cut_off
