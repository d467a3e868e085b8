"""Times whose zone the text leaves open."""

from datetime import UTC, datetime

import pytest

from parsers.text import clocks, times
from parsers.text.formats import Context
from tests.parsers.helpers import SAMPLES, read

GG = (SAMPLES / "ggpoker/scenarios_cash.txt").read_text("utf-8")
PRINTED = [hand.played_at for hand in read(GG)]


def name_for(hours_ahead, late=0):
    start = datetime.fromtimestamp(min(PRINTED) - hours_ahead * 3600 + late * 60, UTC)
    return f"GG{start:%Y%m%d-%H%M} - NLHGold3 - 0.5 - 1 - 6max.txt"


@pytest.mark.parametrize("hours", [8, -3, 0, 5.5, 5.75])
def test_a_downloads_name_gives_the_zone_whatever_the_settings(hours):
    hands = read(GG, name_for(hours), own_zone="Europe/Paris", time_zones={"ggpoker": "Asia/Tokyo"})
    assert [hand.played_at for hand in hands] == [time - hours * 3600 for time in PRINTED]
    assert [hand.key for hand in hands] == [hand.key for hand in read(GG)]


@pytest.mark.parametrize("name", ["hands.txt", name_for(8, late=7), name_for(40), "GG20251399-9999 - x.txt"])
def test_a_name_that_does_not_fit_is_no_evidence(name):
    assert read(GG, name, own_zone="Asia/Tokyo")[0].played_at == PRINTED[0] - 9 * 3600


@pytest.mark.parametrize(
    ("site", "settings", "hours"),
    [("888", {}, 2), ("888", {"888": "Asia/Tokyo"}, 9), ("clubgg", {}, 2), ("winamax", {}, 0)],
)
def test_rooms_that_print_the_players_clock_follow_the_user(site, settings, hours):
    text = (SAMPLES / site / "scenarios_cash.txt").read_text("utf-8")
    hand = read(text, own_zone="Europe/Madrid", time_zones=settings)[0]
    assert hand.played_at == read(text)[0].played_at - hours * 3600
    assert (site in clocks.USE_OWN_ZONE) == bool(hours)


@pytest.mark.parametrize(
    ("site", "label", "own_zone", "hours"),
    [
        ("pokerstars", "IST", "Europe/Dublin", 5.5),
        ("partypoker", "IST", "Europe/Dublin", 1),
        ("partypoker", "IST", "Europe/Paris", 5.5),
        ("partypoker", "IST", "UTC", 5.5),
        ("partypoker", "CST", "Asia/Shanghai", 8),
        ("partypoker", "CST", "UTC", -6),
        ("pokermaster", "CST", "America/Chicago", 8),
        ("pppoker", "PST", "UTC", 8),
        ("betonline", "PST", "Asia/Manila", -8),
    ],
)
def test_a_label_with_several_meanings(site, label, own_zone, hours):
    printed = "2025/07/01 12:00:00"
    found = Context(own_zone=own_zone).timestamp(times.moment(printed, label), site)
    assert found == times.moment(printed, "UTC").timestamp() - hours * 3600
