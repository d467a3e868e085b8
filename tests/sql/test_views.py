from datetime import timedelta
from decimal import Decimal

import pytest

import tracker
from tests.generator import tables
from tests.helpers import CASH, SAMPLES, count, hands_text, write
from tracker import definitions

TOURNAMENT = (SAMPLES / "pokerstars/scenarios_tournament.txt").read_text()
SUMMARY = """PokerStars Tournament #8800001, No Limit Hold'em
Buy-In: $10.00/$1.00 USD
6 players
Total Prize Pool: $70.00 USD
Tournament started 2025/07/01 20:50:00 CET [2025/07/01 14:50:00 ET]

  1: Amber (Canada), {}
  2: Hero [2] (Canada), {}
  3: Hero (Canada),

{}
You made 1 re-entries for a total of $11.00.
"""
PLAYING, FINISHED = (
    SUMMARY.format("still playing", "still playing", ""),
    SUMMARY.format("$45.00", "$25.00", "You finished in 2nd place."),
)


def test_player_stats_keep_money_apart(scenarios):
    rows = scenarios.sql(
        "SELECT kind, game, currency, hands, net FROM player_stats WHERE player = 'Hero' ORDER BY ALL"
    ).rows()
    assert rows == [
        ("cash", "holdem", "USD", 5, Decimal("51.30")),
        ("cash", "omaha_hilo", "USD", 1, Decimal("-0.15")),
        ("tournament", "holdem", "chips", 2, 230),
    ]


def test_af_is_infinite_without_calls_and_blank_with_nothing(scenarios):
    rows = dict(
        scenarios.sql("SELECT player, af FROM player_stats WHERE kind = 'cash' AND game = 'holdem'").rows()
    )
    assert (rows["Hero"], rows["Flint"], rows["Ember"]) == (float("inf"), 0, None)


def test_mucked_hands_say_what_beat_them(scenarios):
    row = scenarios.mucked().select("player", "cards", "made_hand", "beaten_by", "winning_hand").rows()
    assert row == [("Flint", "TcJc", "a pair of tens", "Hero", "a pair of queens")]


def test_a_mucked_hand_that_won_a_share_was_not_beaten(db, tmp_path):
    text = CASH.replace("shows [Ks Kc Td 9h]", "mucks hand").replace("showed [Ks Kc Td", "mucked [Ks Kc Td")
    db.import_paths(write(tmp_path / "a.txt", text))
    assert dict(db.mucked().select("player", "beaten_by").rows()) == {"Flint": "Hero", "Cobalt": None}


def test_m_uses_the_full_level_even_for_a_short_blind(scenarios):
    rows = scenarios.sql(
        "SELECT m, m_zone FROM player_hands WHERE is_hero AND m IS NOT NULL ORDER BY m"
    ).rows()
    assert rows == [(145 / 400, "dead"), (10, "yellow")]


def test_adjusted_nets_share_each_pot_by_equity_after_fees(scenarios):
    from tracker import equity

    main = [p.equity / 100 for p in equity(["AcAd", "KsKd", "QsQh"]).players]
    side = [0, *(p.equity / 100 for p in equity(["KsKd", "QsQh"], dead="AcAd").players)]
    want = [
        (61.5 * a + 80 * b) * 138.5 / 141.5 - put_in
        for a, b, put_in in zip(main, side, (20, 60, 60), strict=True)
    ]
    got = scenarios.sql(
        "SELECT adjusted_net::DOUBLE FROM player_hands WHERE hand_id = '7000000004' AND wtsd ORDER BY seat"
    )
    assert got.to_series().to_list() == pytest.approx(want, abs=0.0002)
    assert (
        scenarios.sql("SELECT count(*) FROM player_hands WHERE adjusted_net <> net AND all_in IS NULL").item()
        == 0
    )


def test_a_cash_out_is_not_adjusted(db, tmp_path):
    text = CASH.replace(
        "Cobalt collected $59.50 from main pot", "Cobalt cashed out the hand for $39 | Cash Out Fee $0.40"
    )
    db.import_paths(write(tmp_path / "a.txt", text))
    row = db.sql(
        "SELECT all_in, net, adjusted_net FROM player_hands WHERE hand_id = '7000000004' "
        "AND player = 'Cobalt'"
    ).row(0)
    assert row == ("side_deal", 19, 19)


@pytest.mark.parametrize(("minutes", "gap", "sessions"), [(29, 30, 1), (30, 30, 2), (30, 31, 1)])
def test_a_session_ends_at_the_gap_across_tables(db, tmp_path, minutes, gap, sessions):
    db.configure({"session_gap": gap})
    later = hands_text(1, seed=1, start=tables.START + timedelta(minutes=minutes), table="Rowan")
    db.import_paths(write(tmp_path / "a.txt", hands_text(1) + later))
    assert count(db, "sessions") == sessions


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2), (0, 2, 1)])
def test_the_fullest_summary_wins_in_any_order(db, tmp_path, order):
    for n in order:
        db.import_paths(write(tmp_path / f"{n}.txt", (TOURNAMENT, PLAYING, FINISHED)[n]))
    assert db.tournaments().select("hands", "entrants", "place", "cost", "winnings", "currency").rows() == [
        (2, 6, 2, 22, 25, "USD")
    ]
    assert db.tournaments(totals=True).select("roi", "itm", "average_buy_in").row(0) == pytest.approx(
        (300 / 22, 100, 11)
    )


@pytest.mark.parametrize(("pool", "winnings"), [("$30.00", None), ("$22.00", 25), ("$60.00", 25)])
def test_a_knockouts_summary_needs_its_hands(db, tmp_path, pool, winnings):
    """Half of the buy-ins are bounties; or it is a Spin & Go for twice the price; or neither."""
    db.import_paths(write(tmp_path / "summary.txt", FINISHED.replace("$70.00", pool)))
    assert db.tournaments().select("prize", "winnings").row(0) == (25, winnings)
    bounty = "Hero wins $2.50 for eliminating Amber\nHero finished"
    db.import_paths(write(tmp_path / "hands.txt", TOURNAMENT.replace("Hero finished", bounty)))
    assert db.tournaments()["winnings"].item() == 27.5


def test_a_summary_that_names_nobody_counts_only_for_a_rooms_one_hero(db, tmp_path):
    nameless = SUMMARY.format("", "", "You finished the tournament.").replace("8800001", "2")
    owners = []
    for n, text in enumerate((nameless, CASH, FINISHED.replace("Hero", "Other"))):
        db.import_paths(write(tmp_path / f"{n}.txt", text))
        owners += db.sql("SELECT player, counts_for FROM tournaments WHERE tournament_id = '2'").rows()
    assert owners == [(None, None), (None, "Hero"), (None, None)]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_summary_for_each_entry(db, tmp_path, order):
    first = (SAMPLES / "wpn/summary.ots").read_text()
    second = first.replace("T18:30", "T19:25").replace('"player_count":6', '"player_count":9')
    db.configure({"heroes.wpn": ["Hero"]})
    for n in order:
        db.import_paths(write(tmp_path / f"E{n} $10 + $1.ots", (first, second)[n]))
    assert db.tournaments().select("re_entries", "cost", "entrants").rows() == [(1, 22, 9)]


def test_a_copy_cut_within_its_prize_does_not_replace_the_whole_summary(db, tmp_path):
    whole = (SAMPLES / "888/summary.txt").read_text().replace("4/6", "2/6 and won $25.50")
    for name, text in (("whole", whole), ("cut", whole.partition("5.50")[0])):
        db.import_paths(write(tmp_path / f"{name}.txt", text))
    assert db.tournaments()["winnings"].to_list() == [25.5]


def test_hands_alone_give_a_result_and_an_unknown_one_stays_apart(db, tmp_path):
    unfinished = (
        TOURNAMENT.replace("8800001", "8800002")
        .replace("#70", "#71")
        .replace("Hero finished the tournament in 4th place\n", "")
    )
    db.import_paths(write(tmp_path / "a.txt", TOURNAMENT + unfinished))
    assert sorted(db.tournaments().select("tournament_id", "place", "winnings").rows()) == [
        ("8800001", 4, 0),
        ("8800002", None, None),
    ]
    assert db.tournaments(totals=True).select("tournaments", "unknown", "roi").rows() == [(1, 1, -100)]


@pytest.mark.parametrize("step", [1, -1])
def test_a_summary_that_names_no_hero_learns_it_from_the_hands(db, step):
    for path in [*(SAMPLES / "wpn").glob("*.ots"), SAMPLES / "wpn/scenarios_tournament.txt"][::step]:
        db.import_paths(path)
    assert db.tournaments().select("player", "place").rows() == [("Hero", 4)]


def test_anonymous_opponents_are_never_pooled(db):
    db.import_paths(SAMPLES / "bovada")
    assert set(db.stats(everyone=True)["player"]) == {"Hero"}
    assert (
        db.sql(
            "SELECT max(n) FROM (SELECT count(*) AS n FROM player_hands WHERE is_anonymous GROUP BY player)"
        ).item()
        == 1
    )


@pytest.mark.parametrize(
    ("board", "textures"),
    [
        ("AhKh2h", "monotone unpaired ace-high"),
        ("9c8d5s2h", "rainbow unpaired connected low"),
        ("KdKs2c", "rainbow paired dry"),
        ("As4s2c", "two-tone unpaired connected ace-high"),
        ("", ""),
    ],
)
def test_flop_textures(scenarios, board, textures):
    assert scenarios.connection.execute("SELECT flop_textures($1::VARCHAR)", [board]).fetchone() == (
        textures.split(),
    )


@pytest.mark.parametrize("question", definitions.examples())
def test_the_cookbook_answers_on_the_demo(demo, question):
    assert len(demo.sql(definitions.examples()[question])) > 0


def test_a_time_that_python_cannot_hold_is_refused(db):
    with pytest.raises(tracker.UsageError, match="never holds a time outside"):
        db.sql("SELECT 'infinity'::TIMESTAMP AS never")
