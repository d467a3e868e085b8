import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, TournamentSummary
from tests.parsers.helpers import SAMPLES, only_rejection, read

SUMMARY = (SAMPLES / "pokerstars/summary.txt").read_text("utf-8")
HEAD = SUMMARY.partition("\n\n")[0]
SECOND = "You finished in 2nd place."


def summary(*lines, head=HEAD, **settings):
    (found,) = read("\n".join([head, *lines]), **settings)
    return found


def test_summary():
    assert read(SUMMARY) == [
        TournamentSummary(
            "pokerstars",
            "8800001",
            None,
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
        )
    ]


@pytest.mark.parametrize(
    ("award", "prize", "ticket"),
    [
        ("$1,200.50 (30%)", 12_005_000, 0),
        ("$5.50 Step 2 Ticket", 0, 55_000),
        ("(qualified for the target tournament)", 0, 22 * UNIT),
        ("Grand Final ticket", None, None),
        ("€20.00 (30%)", None, None),
    ],
)
def test_awards(award, prize, ticket):
    found = summary(
        "Target Tournament #9 Buy-In: $20.00/2.00 USD", f"2: a (b), c (Korea (South)), {award}", SECOND
    )
    assert (found.player, found.place, found.prize, found.ticket) == ("a (b), c", 2, prize, ticket)


def test_re_entries():
    rows = ["1: Ann (Peru), $40 (66%)", "2: Hero [2] (Peru), $20 (33%)", "5: Hero (Peru),"]
    found = summary(*rows, SECOND, "You made 1 re-entries for a total of $11.00.")
    assert (found.player, found.re_entries, found.prize, found.rebuy_cost) == ("Hero", 1, 20 * UNIT, None)


def test_still_playing():
    found = summary("1: Hero [2] (Peru), still playing", "5: Hero (Peru),", heroes={"pokerstars": ["Hero"]})
    assert (found.player, found.re_entries, found.place, found.prize) == ("Hero", 1, None, None)


def test_no_place_is_named_during_late_registration():
    lines = [
        "1: Ann (Peru), still playing",
        "2: Hero (Peru),",
        "3: Cy (Peru),",
        "You finished the tournament.",
    ]
    unnamed, named = summary(*lines), summary(*lines, heroes={"pokerstars": ["Hero"]})
    assert (unnamed.player, unnamed.place, unnamed.prize) == (None, None, 0)
    assert (named.player, named.place, named.prize) == ("Hero", 2, 0)
    assert summary("4: Di (Peru), $5 (8%)", *lines).prize is None


def test_a_mailed_summary():
    found = summary(
        "Dear Hero,",
        "You finished the tournament in 2nd place. A USD 18.00 award has been credited to your account.",
        "You made 2 rebuys and 1 addons for a total of USD 30.00.",
    )
    assert (found.player, found.place, found.prize, found.rebuy_cost) == ("Hero", 2, 18 * UNIT, 30 * UNIT)


@pytest.mark.parametrize(
    ("cost", "told"),
    [
        ("Buy-In: 870/130", ("play", 870 * UNIT, 130 * UNIT)),
        ("Buy-In: 100 FPP", ("FPP", 100 * UNIT, 0)),
        ("Buy-In: $4/$1 CAD", ("CAD", 4 * UNIT, UNIT)),
        ("Freeroll", ("USD", 0, 0)),
    ],
)
def test_buy_ins(cost, told):
    found = summary(SECOND, head=HEAD.replace("Buy-In: $10.00/$1.00 USD", cost))
    assert (found.currency, found.buy_in, found.fee) == told


def test_one_summary_a_tournament_and_the_hands_below_it():
    hands = (SAMPLES / "pokerstars/scenarios_tournament.txt").read_text("utf-8")
    results = read("\n".join([HEAD, SUMMARY, hands]))
    assert [type(found) for found in results] == [TournamentSummary, Hand, Hand]
    assert results[0].place == 4


def test_a_cut_summary_is_refused():
    assert only_rejection(HEAD.partition("Tournament started")[0]).cut_off


def test_costs_are_summed_over_glued_sentences():
    found = summary(
        f"{SECOND}You made 2 rebuys for a total of $20.00.", "You made 1 addon for a total of $10.00."
    )
    assert found.rebuy_cost == 30 * UNIT


@pytest.mark.parametrize("rows", [["1: Hero (Canada), $1"], ["2: Hero (Canada), $5,000 GTD Ticket", SECOND]])
def test_a_prize_that_is_cut_short_or_only_a_guarantee_is_unknown(rows):
    assert summary(*rows, heroes={"pokerstars": ["Hero"]}).prize is None


def test_a_number_too_large_to_store_is_refused():
    assert "place is out of bounds" in summary(f"You finished in {'3' * 30}rd place.").reason
