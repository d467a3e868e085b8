"""Chip EV, EV winnings and push or fold, on three-handed games worked out from their text."""

import pytest
from starlette.testclient import TestClient

from tests.helpers import SAMPLES, run, write
from tracker.risk import prizes
from tracker.odds import icm, push_fold_charts
from tracker.odds.equity import equity
from tracker.selection.filters import Filter
from tracker.settings import Settings
from tracker.web import app

HEAD = """PokerStars Hand #{number}{id}: Tournament #{number}, $9.30+$0.70 USD Hold'em No Limit - Level V (25/50) - 2025/09/01 12:0{id}:00 ET
Table '{number} 1' 3-max Seat #1 is the button
Seat 1: Hero ({own} in chips)
Seat 2: Flint ({flint} in chips)
Seat 3: Cobalt ({cobalt} in chips)
Flint: posts small blind 25
Cobalt: posts big blind 50
*** HOLE CARDS ***
Dealt to Hero [{cards}]
"""
FOLDS = """Hero: folds
Flint: folds
Uncalled bet (25) returned to Cobalt
Cobalt collected 50 from pot
*** SUMMARY ***
Total pot 50 | Rake 0
"""
LIMPS = (
    FOLDS.replace(
        "Hero: folds\nFlint: folds\nUncalled bet (25) returned to Cobalt\n",
        "Hero: calls 50\nFlint: folds\nCobalt: raises 100 to 150\nHero: folds\nUncalled bet (100) returned to Cobalt\n",
    )
    .replace("collected 50", "collected 125")
    .replace("pot 50", "pot 125")
)
BUSTS = """Hero: raises 450 to 500 and is all-in
Flint: folds
Cobalt: calls 450
*** FLOP *** [Kd 7s 2c]
*** TURN *** [Kd 7s 2c] [9h]
*** RIVER *** [Kd 7s 2c 9h] [3d]
*** SHOW DOWN ***
Cobalt: shows [Ks Kc]
Hero: shows [As Ah]
Cobalt collected 1025 from pot
Hero finished the tournament in 3rd place
*** SUMMARY ***
Total pot 1025 | Rake 0
Board [Kd 7s 2c 9h 3d]
"""
SUMMARY = """PokerStars Tournament #{number}, No Limit Hold'em
Buy-In: $9.30/$0.70 USD
3 players
Total Prize Pool: ${pool} USD
Tournament started 2025/09/01 12:00:00 ET

  1: Cobalt (Canada), {first}
  2: Flint (Canada), {second}
  3: Hero (Canada),

You finished in 3rd place.


"""
ACES = equity(["AsAh", "KsKc"]).players[0]
LOTTERY = {"pool": "20.00", "first": "$20.00 (100%)", "second": ""}
TWO_PAID = {"pool": "27.90", "first": "$18.00 (65%)", "second": "$9.90 (35%)"}
UNFINISHED = {"pool": "27.90", "first": "still playing", "second": "still playing"}


def game(folder, number, summary, first=FOLDS, cards="Kh Qh"):
    hands = [
        HEAD.format(number=number, id=1, own=500, flint=500, cobalt=500, cards=cards) + first,
        HEAD.format(number=number, id=2, own=500, flint=475, cobalt=525, cards="As Ah") + BUSTS,
    ]
    write(folder / f"{number}.txt", "\n\n\n".join(hands) + "\n\n\n")
    write(folder / f"{number} summary.txt", SUMMARY.format(number=number, **summary))
    return folder


def as_won(summary):
    text = summary.read_text("utf-8").replace("1: Cobalt", "1: Hero").replace("3: Hero", "3: Cobalt")
    return write(summary, text.replace("3rd", "1st"))


def test_a_lottery_game_loses_the_luck_of_the_all_in_and_the_multiplier(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY))
    chips = 1025 * ACES.equity / 100 - 500
    (row,) = run(db, "tournaments", "--format", "json").json
    assert (row["format"], row["winnings"]) == ("lottery", 0)
    assert [row["chip_ev"], row["ev_winnings"]] == pytest.approx([chips, (500 + chips) / 1500 * 27.9])
    (total,) = run(db, "tournaments", "--totals", "--format", "json").json
    assert [total["roi"], total["chip_ev_per_game"], total["ev_roi"]] == pytest.approx(
        [-100, chips, 10 * row["ev_winnings"] - 100]
    )
    by_stack = db.tournaments(by="stack")
    assert by_stack.select("group", "chip_ev_per_game").rows() == [("10-15 bb", pytest.approx(chips))]


def test_with_two_prizes_the_all_in_is_valued_by_icm(db, tmp_path):
    folder = game(game(tmp_path / "in", 11, TWO_PAID), 12, UNFINISHED)
    db.import_paths(folder)
    won, split = (
        icm.calculate(stacks, [18, 9.9])["equities"][0] for stacks in ([1025, 450, 25], [512.5, 450, 537.5])
    )
    rows = db.tournaments()
    assert rows["format"].to_list() == ["sit_and_go"] * 2
    assert rows["ev_winnings"].to_list() == pytest.approx([(ACES.win * won + ACES.tie * split) / 100] * 2)


def test_prizes_that_are_not_printed_can_be_given(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 12, UNFINISHED))
    assert db.tournaments().select("ev_winnings", "ev_unknown").row(0) == (
        None,
        "the prizes are unknown (give them in the settings)",
    )
    assert run(db, "config", "prizes.sit_and_go", "100").status == 0
    assert db.tournaments()["ev_winnings"].item() == pytest.approx(27.9 * 1025 * ACES.equity / 100 / 1500)
    browser, form = (
        TestClient(app.create(db.path), base_url="http://127.0.0.1"),
        {"tournament": "12", "for": "12"},
    )
    wrong = browser.post("/prizes", data=form | {"prizes": "10, 20"})
    assert (wrong.status_code, 'value="10, 20"' in wrong.text, "first place down" in wrong.text) == (
        400,
        True,
        True,
    )
    page = browser.post("/prizes", data=form | {"prizes": "60% 40%"}).text
    assert ("$16.74, $11.16" in page, "The bust-out hand" in page, f"{ACES.equity:.0f}% equity" in page) == (
        True,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("kept", "first", "missing"),
    [(slice(1), FOLDS, "end"), (slice(1, 2), FOLDS, None), (slice(2), LIMPS, "between")],
)
def test_missing_hands_make_chip_ev_unknown(db, tmp_path, kept, first, missing):
    path = game(tmp_path / "in", 11, LOTTERY, first) / "11.txt"
    write(path, "\n\n\n".join(path.read_text().split("\n\n\n")[kept]) + "\n\n\n")
    db.import_paths(path.parent)
    row = db.tournaments().row(0, named=True)
    # A fold that costs nothing leaves no gap, and changes nothing.
    assert (row["missing"], row["chip_ev"] is None, row["ev_winnings"] is None) == (
        missing,
        bool(missing),
        bool(missing),
    )


def test_formats_are_filtered_and_never_judged_as_one(db, tmp_path):
    db.import_paths(game(game(tmp_path / "in", 11, LOTTERY), 12, TWO_PAID))
    assert db.tournaments(totals=True).select("tournaments", "ev_roi", "chip_ev_per_game").rows() == [
        (2, None, None)
    ]
    assert db.tournaments(by="format,buy-in").select("format", "buy_in", "ev_tournaments").rows() == [
        ("lottery", 10, 1),
        ("sit_and_go", 10, 1),
    ]
    assert [
        len(db.hands(**f))
        for f in (
            {"tournament_format": "sit and go"},
            {"buy_in": "$10"},
            {"buy_in": "11+"},
            {"speed": "turbo"},
        )
    ] == [2, 4, 0, 0]


def test_a_fold_is_priced_by_the_equilibrium_in_chips_and_in_money(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY))
    fold, shove = run(db, "review", "--all", "--format", "json").json
    gain = push_fold_charts.calculate([10, 10, 10])["spots"][0]["values"]["KQs"]
    assert [fold[key] for key in ("action", "verdict", "instead")] == ["fold", "mistake", "shove"]
    assert (fold["cost_bb"], fold["cost_money"]) == (
        pytest.approx(gain, abs=0.05),
        pytest.approx(fold["cost_bb"] * 27.9 / 30),
    )
    assert (shove["verdict"], shove["cost_bb"]) == ("good", 0)
    assert "Folded KQs first in" in db.report(tournament="11")


def test_a_limp_is_outside_the_model(db, tmp_path):
    db.import_paths(game(tmp_path / "in", 11, LOTTERY, LIMPS, "7h 2d"))
    limp = db.review(everything=True).filter(action="call").row(0, named=True)
    assert (limp["verdict"], limp["cost_bb"], len(db.review())) == ("outside the model", None, 0)


def test_lottery_ruin_comes_from_chip_ev_and_not_from_the_results(db, tmp_path):
    for number in range(11, 23):
        game(tmp_path / "in", number, LOTTERY)
    write(
        tmp_path / "in/won.txt",
        SUMMARY.format(number=30, **LOTTERY)
        .replace("3: Hero", "3: Cobalt")
        .replace("1: Cobalt", "1: Hero")
        .replace("3rd", "1st"),
    )
    db.import_paths(tmp_path / "in")
    found = db.bankroll("50buyins").row(0, named=True)
    assert (found["method"], found["win_rate"] < -80, found["risk_of_ruin"]) == ("chip_ev", True, 0)
    assert found["ev_roi"] == pytest.approx(db.tournaments(totals=True)["ev_roi"].item())
    db.configure({"multipliers.pokerstars": "1:90 2:10"})
    assert db.bankroll("50buyins")["risk_of_ruin"].item() == 100


@pytest.mark.parametrize("mean", [2.7, 2.79, 3.6])
def test_the_typical_ladder_has_the_rooms_mean(mean):
    ladder, _ = prizes.multipliers("winamax", mean, Settings())
    assert [sum(ladder.values()), sum(size * chance for size, chance in ladder.items())] == pytest.approx(
        [1, mean]
    )


FACES_A_SHOVE = """PokerStars Hand #111: Tournament #11, $9.30+$0.70 USD Hold'em No Limit - Level V (25/50) - 2025/09/01 12:01:00 ET
Table '11 1' 3-max Seat #1 is the button
Seat 1: Flint ({short} in chips)
Seat 2: Hero ({deep} in chips){away}
Seat 3: Cobalt ({deep} in chips)
Hero: posts small blind 25
Cobalt: posts big blind 50
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Flint: raises {raised} to {short} and is all-in
Hero: folds
Cobalt: folds
Uncalled bet ({raised}) returned to Flint
Flint collected 125 from pot
*** SUMMARY ***
Total pot 125 | Rake 0
"""


def folded_to(db, tmp_path, short, deep, cards, away=""):
    text = FACES_A_SHOVE.format(short=short, raised=short - 50, deep=deep, cards=cards, away=away)
    db.import_paths(write(tmp_path / "a.txt", text))
    (row,) = db.review(everything=True).to_dicts()
    return row


def test_a_tiny_shove_is_not_priced_as_risking_a_deep_stack(db, tmp_path):
    row = folded_to(db, tmp_path, 150, 5000, "Ah 5d")
    assert row["equity_needed"] == pytest.approx(100 * 2.5 / 7, abs=6)
    assert "flat call" in row["sentence"]


@pytest.mark.parametrize(("away", "verdict"), [("", "mistake"), (" is sitting out", "not priced")])
def test_a_fold_made_by_the_room_is_nobodys_mistake(db, tmp_path, away, verdict):
    row = folded_to(db, tmp_path, 400, 500, "Ah Ad", away)
    assert (row["verdict"], row["cost_bb"] is None) == (verdict, bool(away))


ON_THE_BUBBLE = """Hero: calls 50
Flint: folds
Cobalt: checks
*** FLOP *** [Ks 7d 9c]
Cobalt: bets 700 and is all-in
Hero: folds
Uncalled bet (700) returned to Cobalt
Cobalt collected 125 from pot
*** SUMMARY ***
Total pot 125 | Rake 0
"""


def test_a_fold_after_the_flop_is_judged_by_icm_or_says_that_it_is_not(db, tmp_path):
    text = HEAD.format(number=11, id=1, own=700, flint=50, cobalt=750, cards="Ah Kd") + ON_THE_BUBBLE
    db.import_paths(write(tmp_path / "a.txt", text))
    (in_chips,) = db.review(everything=True, street="flop").to_dicts()
    assert (in_chips["equity_needed"], "This is in chips" in in_chips["sentence"]) == (
        pytest.approx(65000 / 1425),
        True,
    )
    even = {"pool": "27.90", "first": "$13.95 (50%)", "second": "$13.95 (50%)"}
    db.import_paths(write(tmp_path / "b.txt", SUMMARY.format(number=11, **even)))
    folding, winning = (
        icm.calculate(stacks, [1, 1])["equities"][0] for stacks in ([650, 25, 825], [1425, 25, 50])
    )
    (by_icm,) = db.review(everything=True, street="flop").to_dicts()
    assert (by_icm["equity_needed"], by_icm["verdict"]) == (pytest.approx(100 * folding / winning), "good")


def test_an_all_in_that_is_no_first_decision_is_listed_as_outside_the_model(db, tmp_path):
    lines = LIMPS.replace("100 to 150", "450 to 500 and is all-in").replace("(100)", "(450)")
    db.import_paths(game(tmp_path / "in", 11, LOTTERY, lines))
    assert db.review(everything=True).filter(action="fold")["verdict"].to_list() == ["outside the model"]


@pytest.fixture
def two_people(db, tmp_path):
    """Hero has lost two lottery games, and later Mica one."""
    theirs = game(tmp_path / "theirs", 13, LOTTERY)
    for path in theirs.iterdir():
        write(path, path.read_text("utf-8").replace("Hero", "Mica").replace("2025/09/01", "2025/09/02"))
    db.import_paths(game(game(tmp_path / "own", 11, LOTTERY), 12, LOTTERY), theirs)
    return db


def test_two_peoples_results_in_one_room_are_judged_apart(two_people):
    db, scope = two_people, "pokerstars/results/lottery/USD"
    assert db.tournament_answers().select("label", "tournaments").rows() == [
        ("Mica on pokerstars, lottery tournaments, USD", 1),
        ("Hero on pokerstars, lottery tournaments, USD", 2),
    ]
    latest = db.bankroll("50buyins").row(0, named=True)
    assert (latest["tournaments"], latest["scope_label"][:4]) == (1, "Mica")
    assert db.bankroll("50buyins", scope=scope, player="Hero")["tournaments"].item() == 2
    assert db.bankroll("50buyins", scope="all")["tournaments"].item() == 3
    assert db.pages.overview(Filter())["tournaments"]["count"] == 1
    assert db.tournaments(by="players").select("player", "hands").rows() == [("Hero", 4), ("Mica", 2)]
    assert "Mica on pokerstars" in run(db, "tournaments", "--by", "players").out
    page = db.pages.tournaments(Filter(), 1)["found"]
    assert [row["hands"] for row in page["chips_by"]["players"]] == [2]


def test_a_few_games_get_no_margin_in_the_terminal(db, tmp_path):
    won = as_won(game(tmp_path / "won", 12, LOTTERY) / "12 summary.txt")
    db.import_paths(game(tmp_path / "lost", 11, LOTTERY), won)
    assert db.tournaments(by="format")["roi_margin"].item() is None
    assert "196" not in run(db, "tournaments", "--by", "format").out


def test_an_alias_makes_two_names_one_persons_results(two_people):
    run(two_people, "alias", "Me", "Hero", "Mica")
    assert two_people.tournament_answers().select("player", "tournaments").rows() == [("Me", 3)]
    assert two_people.bankroll("50buyins")["tournaments"].item() == 3


def test_a_bankroll_for_a_scope_of_hands_counts_only_the_format_that_it_names(db, tmp_path):
    db.import_paths(game(game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY), 13, TWO_PAID))
    found = db.bankroll("50buyins", scope=db.latest_scope()["scope"]).row(0, named=True)
    assert (found["scope"], found["tournaments"]) == ("pokerstars/results/lottery/USD", 2)


def test_only_a_scope_of_hands_leaves_out_summaries_and_only_its_own_rooms(db, tmp_path):
    (game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY) / "12.txt").unlink()
    db.import_paths(tmp_path / "in")
    hands = db.latest_scope()["scope"]
    db.import_paths(*(SAMPLES / "winamax").glob("*summary*"))
    assert db.tournaments(site="winamax")["hands"].min() == 0
    assert "here: 1 more" in db.tournaments_left_out(scope=hands)
    assert db.tournaments_left_out(scope="pokerstars/results/lottery/USD") is None


def test_conversion_keeps_a_price_one_group_and_reaches_prizes_and_costs(db, tmp_path):
    later = game(tmp_path / "later", 12, TWO_PAID)
    for path in later.iterdir():
        write(path, path.read_text("utf-8").replace("2025/09/01", "2025/03/03"))
    db.import_paths(game(tmp_path / "in", 11, TWO_PAID), later)
    assert db.tournaments(by="buy_in", in_currency="EUR")["tournaments"].to_list() == [2]
    db.configure({"rates.XYZ": "0.5 USD"})
    assert db.pages.tournament(Filter(tournament="11", in_currency="XYZ"))["places"] == [36, 19.8]
    plain, doubled = (db.review(**more).row(0, named=True) for more in ({}, {"in_currency": "XYZ"}))
    assert (doubled["cost_money"], doubled["currency"]) == (pytest.approx(2 * plain["cost_money"]), "XYZ")


def test_totals_that_join_people_say_so(two_people):
    assert "join Hero, Mica" in run(two_people, "tournaments", "--by", "format").err


def test_multipliers_that_contradict_the_fee_are_named(db, tmp_path):
    for number in range(11, 23):
        game(tmp_path / "in", number, LOTTERY)
    as_won(tmp_path / "in/11 summary.txt")
    db.import_paths(tmp_path / "in")

    def advice():
        return " ".join(db.bankroll("50buyins")["advice"][0])

    assert "where the fee implies" not in advice()
    db.configure({"multipliers.pokerstars": "2:1 6:1"})
    assert "They average 4.00 where the fee implies 2.79" in advice()
