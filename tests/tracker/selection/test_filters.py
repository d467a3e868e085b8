from datetime import UTC, datetime, timedelta

import pytest

import tracker
from tests.generator import tables
from tests.helpers import count, hands_text, run, write
from tracker import TrackerError, UsageError
from tracker.selection import dates
from tracker.settings import Settings


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ({}, "12345678"),
        ({"kind": "tournament"}, "78"),
        ({"game": "omaha_hilo"}, "5"),
        ({"betting": "fl,pl"}, "56"),
        ({"site": "PokerStars", "currency": "usd"}, "123456"),
        ({"stakes": "0.5/1"}, "123456"),
        ({"stakes": "$0,50/$1"}, "123456"),
        ({"stakes": "NL100"}, "1234"),
        ({"stakes": "PLO100"}, "5"),
        ({"hand": "Hand #7000000003:"}, "3"),
        ({"position": "MP"}, "1234"),
        ({"position": "LP,blinds"}, "5678"),
        ({"stakes": "0.5/1,100/200"}, "12345678"),
        ({"stakes": "200"}, "78"),
        ({"since": "2025-07-01 18:05"}, "5678"),
        ({"until": "2025-07-01 18:02"}, "12"),
        ({"until": "2025-07-01"}, "12345678"),
        ({"session": "last"}, "78"),
        ({"session": "last", "kind": "cash"}, "123456"),
        ({"session": 1}, "123456"),
        ({"table_size": "2"}, "6"),
        ({"dealt_in": "3-4"}, "578"),
        ({"position": "btn,BB"}, "5678"),
        ({"position": "middle"}, "123458"),
        ({"cards": "QQ+"}, "34"),
        ({"cards": "kh ah"}, "2"),
        ({"cards": "AhKh,QsQd"}, "23"),
        ({"cards": "Ac2d"}, "5"),
        ({"pot_type": "3bet"}, "4"),
        ({"stack": "0-20"}, "78"),
        ({"stack": "101+"}, "4"),
        ({"board": "rainbow,ace-high"}, "68"),
        ({"opponent": "Ember"}, "1234"),
        ({"did": ["pfr", "C-bet"]}, "236"),
        ({"passed": "vpip"}, "1"),
        ({"chance": "steal"}, "67"),
        ({"tournament": "#8800001"}, "78"),
        ({"dealt_in": "2,3-4"}, "5678"),
        ({"stakes": "0.5/1,NL5"}, "123456"),
        ({"did": "steal,cbet"}, "2367"),
        ({"where": ["net > 18", "net < 1000"], "kind": "cash"}, "24"),
        ({"opponent": ["Ember", "Amber"], "kind": "tournament"}, "78"),
        ({"where": "net > 18 -- big ones"}, "247"),
        ({"player": "flint", "did": "vpip"}, "3"),
    ],
    ids=str,
)
def test_each_filter(scenarios, filters, numbers):
    assert "".join(sorted(hand_id[-1] for hand_id in scenarios.hands(**filters)["hand_id"])) == numbers


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("today", "03-28 04", "03-29 03"),
        ("yesterday", "03-27 04", "03-28 04"),
        ("7d", "03-22 04", "03-23 04"),
        ("2026-02", "02-01 04", "03-01 04"),
    ],
)
def test_a_day_can_start_at_five_in_the_users_zone(text, start, end):
    # At 04:00 in Paris, on the morning that the clocks go forward.
    found = dates.span(
        text, Settings(time_zone="Europe/Paris", day_starts_at=5), datetime(2026, 3, 29, 2, tzinfo=UTC)
    )
    assert [f"{moment:%m-%d %H}" for moment in found] == [start, end]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["stats", "Flimt"], 2, "Did you mean Flint?"),
        (["hands", "--currency", "XYZ"], 2, "Unknown currency"),
        (["hands", "--did", "cbett"], 2, "Did you mean cbet"),
        (["hands", "--where", "postion = 'BB'"], 2, "Did you mean position"),
        (["sql", "SELECT vpipp FROM player_stats"], 2, "Did you mean vpip"),
        (["sql", "FROM sesions"], 2, "Did you mean sessions"),
        (["hands", "--since", "1/2/25"], 2, "not a date"),
        (["hands", "--session", "9"], 2, "There is no session 9"),
        (["stats", "--by", "positon"], 2, "Did you mean position"),
        (
            ["hands", "--kind", "cash", "--stakes", "5/10", "--position", "BB"],
            0,
            "--stakes 5/10 leaves none of the 6",
        ),
        (["sessions", "--site", "pokerstar"], 2, "Did you mean pokerstars"),
        (["report", "--tag", "x"], 1, "--tag x leaves none"),
        (["replay", "12"], 1, "There is no hand"),
        (["mucked", "--tag", "x"], 0, "none of the 8 before"),
        (["hands", "--buy-in", "2,50"], 2, "Write 2.50, or"),
        (["hands", "--buy-in", "1.500"], 2, "Write 1500 or 1.5000"),
        (["hands", "--raise-to", "2,5"], 2, "'2, 5' for a list"),
        (["hands", "--path", "flop.bet.call:site=x"], 2, "not a step"),
        (["sessions", "--player", "Hero", "--player", "Flint"], 2, "played against each other"),
        (["config", "heroes.pokerstar", "Bob"], 2, "Did you mean pokerstars"),
        (["config", "hud.fnt", "x"], 2, "Did you mean hud.font"),
        (["config", "session_gap", "-1"], 2, ""),
    ],
    ids=str,
)
def test_a_mistake_is_explained(scenarios, arguments, status, words):
    done = run(scenarios, *arguments)
    assert (done.status, words in done.err, done.out) == (status, True, ""), done.err


def test_groups_of_seats_follow_the_size_of_the_table(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(12) + hands_text(18, 1, size=9)))

    def seats(group, players):
        return set(db.hands(position=group, dealt_in=players, everyone=True)["position"])

    assert [seats(group, 6) for group in ("EP", "MP")] == [{"LJ"}, {"HJ"}]
    assert [seats(group, 9) for group in ("ep", "mp", "lp", "Blinds", "early")] == [
        *({"UTG", "UTG+1", "UTG+2"}, {"LJ", "HJ"}, {"CO", "BTN"}, {"SB", "BB"}),
        {"SB", "BB", "UTG"},
    ]
    for name in ("versus", "caller"):
        group, listed = (
            db.hands(**{name: seats}, dealt_in=9, everyone=True) for seats in ("MP,blinds", "LJ,HJ,SB,BB")
        )
        assert (group.equals(listed), group.is_empty()) == (True, False)


def test_a_session_keeps_its_hands_when_earlier_ones_arrive(db, tmp_path):
    db.import_paths(write(tmp_path / "late.txt", hands_text(5)))
    assert db.sessions()["session_id"].to_list() == [1]
    db.import_paths(write(tmp_path / "early.txt", hands_text(3, 1, start=tables.START - timedelta(9))))
    assert [len(db.hands(session=each)) for each in (1, 2, "last")] == [5, 3, 5]


def test_a_hand_that_was_only_watched_is_found_by_its_number(db, tmp_path):
    watched = "".join(line for line in hands_text(1, 1).splitlines(True) if not line.startswith("Dealt to"))
    db.import_paths(write(tmp_path / "a.txt", hands_text(2) + watched.replace("Hero", "Zed")))
    assert db.hands(hand="#100001")["hand_id"].to_list() == ["100001"] * 6


def test_an_alias_of_two_who_met_is_refused(scenarios):
    with pytest.raises(UsageError, match="Flint and Hero were dealt into the same hand"):
        scenarios.alias("Me", "Hero", "Flint")
    assert count(scenarios, "aliases") == 0


def test_the_connection_can_be_asked_for_halfway_through_a_result(scenarios):
    assert scenarios.connection.execute("FROM range(2)").fetchone() == (0,)
    assert scenarios.connection.fetchone() == (1,)


def test_the_sql_shown_gives_the_same_rows(scenarios):
    for command in (
        ["hands", "--cards", "QQ+", "--since", "2025-01-01"],
        ["stats", "--by", "hour", "--session", "1"],
    ):
        done = run(scenarios, *command, "--show-sql", "--format", "json")
        assert (
            [row["net"] for row in run(scenarios, "sql", "--format", "json", "--", done.err).json]
            == [row["net"] for row in done.json]
            != []
        )


def test_sql_can_only_read_the_database(demo_copy, tmp_path):
    db, secret, inside = demo_copy, tmp_path / "secret.csv", demo_copy.path / "data/stolen.csv"
    secret.write_text("a\n1")
    total = count(db)
    for query in (
        "DROP VIEW hands",
        "SELECT 1; SELECT 2",
        f"COPY hands TO '{inside}'",
        f"FROM '{secret}'",
        f"FROM read_text('{secret}')",
        f"EXPLAIN ANALYZE COPY hands TO '{inside}'",
        f"ATTACH '{inside}'",
        "SET memory_limit = '1KB'",
        f"FROM enable_logging(storage = 'file', storage_path = '{inside}')",
        f"FROM query('FROM read_text(''{secret}'')')",
    ):
        with pytest.raises(UsageError):
            db.sql(query)
    for condition in (
        f"true); COPY hands TO '{inside}'; SELECT (1",
        "true) OR (true",
        f"EXISTS (FROM '{secret}')",
    ):
        with pytest.raises(UsageError):
            db.hands(where=condition)
    assert (count(db), inside.exists()) == (total, False)


def test_aliases_join_names_across_sites_and_tags_find_hands(demo_copy):
    db, apart = demo_copy, demo_copy.stats(kind="cash")
    db.alias("Me", "pokerstars:Hero", "ggpoker:Hero")
    assert db.stats("Me", kind="cash").select("player", "site", "hands", "net").rows() == [
        ("Me", "ggpoker+pokerstars", apart["hands"].sum(), apart["net"].sum())
    ]
    db.alias("Me")
    with pytest.raises(TrackerError):
        db.stats("Me")
    db.tag("last", "it's odd")
    assert db.hands(tag="it's odd")["hand_key"].to_list() == db.hands(limit=1)["hand_key"].to_list()
    db.tag("last", "it's odd", remove=True)
    assert count(db, "tags") == 0


def test_an_error_late_in_a_result_is_explained_too(scenarios):
    with pytest.raises(tracker.UsageError, match="late"):
        scenarios.select({}).query("SELECT if(range = 5e6, error('late'), 1) FROM range(6000000)")
