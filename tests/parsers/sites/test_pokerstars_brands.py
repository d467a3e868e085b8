import re

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, Rejection
from parsers.sites.pokerstars_brands import BRANDS, brand_of
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read
from tests.parsers.sites.test_pokerstars import ALL_IN, RUN_OUT, WALK, hand

SITES = {brand.name: site for site, brand in BRANDS.items()} | {
    "WePlay": "weplay",
    "Suprema": "supremapoker",
    "ElmPoker": "elmpoker",
    "XPoker": "xpoker",
    "PokerBros": "pokerbros",
    "Run It Once Poker": "runitoncepoker",
    "Poker4U.net": "poker4unet",
}


@pytest.mark.parametrize("name", SITES)
@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_a_brand_tells_the_same_hands_under_its_own_site(name, kind):
    text = (SAMPLES / f"pokerstars/scenarios_{kind}.txt").read_text("utf-8")
    for branded, plain in zip(read(text.replace("PokerStars", name)), read(text), strict=True):
        assert branded.key != plain.key
        assert branded == plain._replace(key=branded.key, site=SITES[name])


def test_every_brand_is_a_site_named_after_it():
    assert set(BRANDS) <= {format.site for format in formats().values()}
    assert [brand_of(f"{brand.name} Hand ").site for brand in BRANDS.values()] == list(BRANDS)


@pytest.mark.parametrize(
    ("room", "zone", "settings", "hour"),
    [
        ("PPPoker", " UTC", {}, 20),
        ("PPPoker", "", {}, 20),
        ("PPPoker", "", {"pppoker": "Asia/Manila"}, 12),
        ("ElmPoker", " UTC+8", {}, 12),
        ("PokerStars", "", {}, 1),
    ],
)
def test_zones(room, zone, settings, hour):
    found = only_hand(hand(WALK, time=f"2025/02/20 20:00:00{zone}", room=room), time_zones=settings)
    assert found.played_at // 3600 % 24 == hour


@pytest.mark.parametrize(
    "name",
    [
        *("okerStars", "Stars", "PokerStrs", "PokerStats", "PkerStrs", "s Zoom", "Zoom", "PokerStars Zom"),
        *("PPoker", "PLPoker", "upremaPoker", "eplay", "ull Tilt", "oinPoker", "oker", "Pker"),
    ],
)
def test_a_damaged_name_makes_no_site_and_costs_one_hand(name):
    damaged, whole = hand(WALK, room=name), hand(WALK)
    assert only_rejection(damaged).hand_id == "123456789"
    assert [type(found) for found in read(f"{damaged}\n\n{whole}\n\n{damaged}")] == [
        Rejection,
        Hand,
        Rejection,
    ]


def test_an_unknown_brand_must_balance():
    assert "balance" in only_rejection(hand(WALK.replace("collected $2", "collected $1"), room="Elm")).reason


@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_brands_share_a_file(gap):
    rooms = ["Elm", "PokerStars", "SupremaPoker", "Weplay", "PokerStars"]
    found = read(gap.join(hand(WALK, room=room) for room in rooms))
    assert [each.site for each in found] == [room.lower() for room in rooms]


@pytest.mark.parametrize("room", ["PokerStars", "PPPoker"])
def test_a_cut_header_does_not_take_the_next_hands_seats(room):
    cut = hand(WALK, "Tournament #9, $10+$1 USD Hold'em No Limit - Level I (1/2)").replace("#1234", "#55")
    for size in range(cut.index(":") + 1, cut.index("Seat 1") + 1):
        first, second = read(cut[:size] + hand(WALK, room=room))
        assert isinstance(first, Rejection)
        assert (second.site, second.kind, second.hand_id) == (room.lower(), "cash", "123456789")


def paying(room, *wins, rake):
    lines = "; ".join(f"{name} collected ${won} from pot" for name, won in wins)
    return hand(f"{ALL_IN}; {RUN_OUT}; {lines}; Total pot $101 | Rake ${rake}", room=room)


def test_rake_that_is_still_in_the_wins():
    text = paying("MPLPoker", ("Cy", 101), rake=3) + "Seat 3: Cy showed [As Ad] and won ($101)"
    assert nets(only_hand(text))["Cy"] == 48
    assert nets(only_hand(paying("MPLPoker", ("Cy", 98), rake=3)))["Cy"] == 48
    split = only_hand(paying("MPLPoker", ("Cy", 50.5), ("Bob", 50.5), rake=3.01))
    assert nets(split) == {"Ann": -1, "Bob": -1.01, "Cy": -1}
    assert "balance" in only_rejection(paying("PokerStars", ("Cy", 101), rake=3)).reason


def test_rake_that_is_overstated():
    found = only_hand(paying("PPPoker", ("Cy", 98), rake=4))
    assert (nets(found)["Cy"], found.rake) == (48, 3 * UNIT)
    assert "balance" in only_rejection(paying("PPPoker", ("Cy", 96), rake=4)).reason
    assert "balance" in only_rejection(paying("PPPoker", ("Cy", 96), ("Cy", 1), ("Cy", 1), rake=4)).reason


@pytest.mark.parametrize(("name", "site"), SITES.items())
def test_a_brands_summary(name, site):
    (summary,) = read((SAMPLES / "betfair/summary.txt").read_text().replace("Betfair", name))
    assert (summary.site, summary.player, summary.place, summary.prize) == (site, "Hero", 2, 21 * UNIT)
    assert summary.started_at % 86400 == 18.5 * 3600


@pytest.mark.parametrize(
    ("language", "seat"), [("scenarios", r"(in chips)\)"), ("spanish", r"(en fichas)\)")]
)
def test_each_seats_bounty(language, seat):
    text = (SAMPLES / f"pokerstars/{language}_tournament.txt").read_text("utf-8")
    text = re.sub(
        seat, r"\1, recompensa de 2,05 €)" if language == "spanish" else r"\1, $2.05 bounty)", text, count=2
    )
    assert [player.bounty for player in read(text)[0].players][:3] == [20500, 20500, None]
