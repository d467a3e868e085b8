"""Results, chip EV and EV winnings, on three-handed games worked out from their text."""

import re
import shutil

import pytest
from starlette.testclient import TestClient

import tracker
from tests.helpers import CASH, SAMPLES, run, write
from tracker.odds import icm
from tracker.odds.equity import equity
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


def browser_of(db):
    return TestClient(app.create(db.path), base_url="http://127.0.0.1")


def words_of(db, page):
    return re.sub("<[^>]*>", " ", browser_of(db).get(page).text)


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
    browser, page = browser_of(db), "/tournament?tournament=12"
    wrong = browser.post("/prizes", data={"for": "12", "prizes": "10, 20"}, headers={"referer": page})
    assert (wrong.status_code, "first place down" in wrong.text) == (400, True)
    browser.post("/prizes", data={"for": "12", "prizes": "60% 40%"}, follow_redirects=False)
    shown = words_of(db, page)
    assert [each for each in ("$16.74, $11.16", "2, out", f"{ACES.equity:.0f}%") if each not in shown] == []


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
    assert db.tournaments(totals=True)["tournaments"].to_list() == [1, 1]
    joined = db.tournaments(totals=True, scope="all")
    assert joined.select("tournaments", "ev_roi", "chip_ev_per_game").rows() == [(2, None, None)]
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
    found = db.bankroll("50buyins", horizon=200).row(0, named=True)
    assert (found["method"], found["win_rate"] < -80, found["risk_of_ruin"]) == ("chip_ev", True, 0)
    assert found["ev_roi"] == pytest.approx(db.tournaments(totals=True)["ev_roi"].item())
    db.configure({"multipliers.pokerstars": "1:90 2:10"})
    assert db.bankroll("50buyins", horizon=200)["risk_of_ruin"].item() == 100


@pytest.fixture(scope="module")
def two_people(tmp_path_factory):
    """Hero has lost two lottery games, and later Mica one."""
    db = tracker.open((tmp_path := tmp_path_factory.mktemp("two_people")) / "db")
    theirs = game(tmp_path / "theirs", 13, LOTTERY)
    for path in theirs.iterdir():
        write(path, path.read_text("utf-8").replace("Hero", "Mica").replace("2025/09/01", "2025/09/02"))
    db.import_paths(game(game(tmp_path / "own", 11, LOTTERY), 12, LOTTERY), theirs)
    return db


@pytest.mark.slow
def test_two_peoples_results_in_one_room_are_judged_apart(two_people):
    db, scope = two_people, "pokerstars/results/lottery/USD"
    assert db.tournament_answers().select("label", "tournaments").rows() == [
        ("Mica on pokerstars, Spin & Go and Expresso, USD", 1),
        ("Hero on pokerstars, Spin & Go and Expresso, USD", 2),
    ]
    latest = db.bankroll("50buyins", horizon=200).row(0, named=True)
    assert (latest["tournaments"], latest["scope_label"][:4]) == (1, "Mica")
    assert db.bankroll("50buyins", horizon=200, scope=scope, player="Hero")["tournaments"].item() == 2
    assert db.bankroll("50buyins", horizon=200, scope="all")["tournaments"].item() == 3
    assert db.tournaments(by="players").select("player", "hands").rows() == [("Hero", 4), ("Mica", 2)]
    assert "Mica on pokerstars" in run(db, "tournaments", "--by", "players").out
    assert re.search(r"3 players\s+2\s", words_of(db, "/tournaments"))


def test_a_few_games_get_no_margin_in_the_terminal(db, tmp_path):
    won = as_won(game(tmp_path / "won", 12, LOTTERY) / "12 summary.txt")
    db.import_paths(game(tmp_path / "lost", 11, LOTTERY), won)
    assert db.tournaments(by="format")["roi_margin"].item() is None
    assert "196" not in run(db, "tournaments", "--by", "format").out


def test_an_alias_makes_two_names_one_persons_results(two_people, tmp_path):
    db = tracker.open(
        shutil.copytree(two_people.path, tmp_path / "db", ignore=shutil.ignore_patterns("*.lock"))
    )
    run(db, "alias", "Me", "Hero", "Mica")
    assert db.tournament_answers().select("player", "tournaments").rows() == [("Me", 3)]
    assert db.bankroll("50buyins", horizon=200)["tournaments"].item() == 3


def test_a_bankroll_for_a_scope_of_hands_counts_only_the_format_that_it_names(db, tmp_path):
    db.import_paths(game(game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY), 13, TWO_PAID))
    found = db.bankroll("50buyins", horizon=200, scope=db.latest_scope()["scope"]).row(0, named=True)
    assert (found["scope"], found["tournaments"]) == ("pokerstars/results/lottery/USD", 2)


def test_only_a_scope_of_hands_leaves_out_summaries_and_only_its_own_rooms(db, tmp_path):
    (game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY) / "12.txt").unlink()
    db.import_paths(tmp_path / "in")
    hands = db.latest_scope()["scope"]
    db.import_paths(*(SAMPLES / "winamax").glob("*summary*"))
    assert db.tournaments(site="winamax")["hands"].min() == 0
    assert "here: 1 more" in run(db, "tournaments", "--scope", hands).err
    assert "Left out" not in run(db, "tournaments", "--scope", "pokerstars/results/lottery/USD").err


def test_games_that_lose_their_summaries_to_a_filter_get_no_verdict(db, tmp_path):
    (game(game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY), 13, TWO_PAID) / "12.txt").unlink()
    db.import_paths(tmp_path / "in")
    for filters in ({"game": "holdem"}, {"where": "max_seats = 3"}):
        told = dict(db.tournaments(totals=True, **filters).select("format", "answer").rows())
        assert (told["lottery"][:10], told["sit_and_go"][:7]) == ("No verdict", "Too few")


def test_a_bankroll_gets_no_verdict_from_the_games_that_a_filter_keeps(db, tmp_path):
    for number in range(100, 201):
        game(tmp_path / "in", number, TWO_PAID)
    as_won(tmp_path / "in/100 summary.txt")
    (tmp_path / "in/200.txt").unlink()
    db.import_paths(tmp_path / "in")
    whole, part = (db.bankroll("50buyins", horizon=50, **more) for more in ({}, {"game": "holdem"}))
    assert whole.select("tournaments", "verdict").row(0) == (101, "losing")
    assert part.select("tournaments", "verdict").row(0) == (100, "unknown")
    assert part["advice"][0][0].startswith("No verdict")


def test_a_summary_without_a_name_is_the_only_heros_or_nobodys(db, tmp_path):
    nameless = SUMMARY.format(number=30, **UNFINISHED).replace("You finished in 3rd place.", "")
    db.import_paths(game(tmp_path / "in", 11, TWO_PAID), write(tmp_path / "a.txt", nameless))
    assert len(db.tournaments(player="Hero")) == 2
    db.import_paths(write(tmp_path / "b.txt", CASH.replace("Hero", "Mica")))
    done = run(db, "tournaments", "--player", "Hero", "--format", "json")
    assert (len(done.json), "name no player: 1" in done.err) == (1, True)
    assert db.tournaments(player="Mica").is_empty()


def test_a_session_shows_the_money_of_the_results_that_are_known(db, tmp_path):
    folder = game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY)
    (folder / "12 summary.txt").unlink()
    write(folder / "12.txt", (folder / "12.txt").read_text("utf-8").partition("\n\n\n")[0])
    db.import_paths(folder)
    columns = ("tournaments", "tournament_profit", "tournament_currency", "tournaments_left_out")
    assert db.sessions().select(columns).rows() == [(2, -10, "USD", 1)]
    assert "-$10.00 in 1 of 2" in run(db, "sessions").out


def test_a_tournament_that_spans_two_sessions_counts_in_the_first_alone(db, tmp_path):
    hands = game(tmp_path / "in", 11, LOTTERY) / "11.txt"
    db.import_paths(write(hands, hands.read_text("utf-8").replace("12:02", "15:02")))
    assert [db.sessions(session=number)["tournament_profit"].item() for number in (1, 2)] == [-10, None]


def test_ev_roi_stands_beside_the_roi_of_the_same_games(db, tmp_path):
    folder = game(game(tmp_path / "in", 11, LOTTERY), 12, LOTTERY)
    (folder / "12.txt").unlink()
    as_won(folder / "12 summary.txt")
    db.import_paths(folder)
    assert db.tournaments(totals=True).select("roi", "roi_of_ev_tournaments").row(0) == (0, -100)
    assert "whose ROI is -100.0%" in run(db, "tournaments", "--totals").out
    assert "vs -100.0 in 1" in run(db, "tournaments", "--by", "format").out


def test_conversion_keeps_a_price_one_group_and_reaches_prizes_and_costs(db, tmp_path):
    later = game(tmp_path / "later", 12, TWO_PAID)
    for path in later.iterdir():
        write(path, path.read_text("utf-8").replace("2025/09/01", "2025/03/03"))
    db.import_paths(game(tmp_path / "in", 11, TWO_PAID), later)
    assert db.tournaments(by="buy_in", in_currency="EUR")["tournaments"].to_list() == [2]
    db.configure({"rates.XYZ": "0.5 USD"})
    assert db.tournaments(tournament="11", in_currency="XYZ").select("cost", "currency").row(0) == (20, "XYZ")
    assert "36.00 XYZ, 19.80 XYZ" in words_of(db, "/tournament?tournament=11&in_currency=XYZ")


def test_totals_never_join_people_unasked(two_people):
    found = run(two_people, "tournaments", "--by", "format", "--format", "json").json
    assert [(row["player"], row["tournaments"]) for row in found] == [("Hero", 2), ("Mica", 1)]


def test_multipliers_that_contradict_the_fee_are_named(db, tmp_path):
    for number in range(11, 23):
        game(tmp_path / "in", number, LOTTERY)
    as_won(tmp_path / "in/11 summary.txt")
    db.import_paths(tmp_path / "in")

    def advice():
        return " ".join(db.bankroll("50buyins", horizon=200)["advice"][0])

    assert "where the fee implies" not in advice()
    db.configure({"multipliers.pokerstars": "2:1 6:1"})
    assert "They average 4.00 where the fee implies 2.79" in advice()
