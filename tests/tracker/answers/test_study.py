import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from starlette.testclient import TestClient

import tracker
from tests.helpers import run, write
from tracker.selection.filters import Filter
from tracker.web.app import create

CASH = {"site": "pokerstars", "kind": "cash", "game": "holdem"}
JOINED = "FROM decisions d JOIN player_hands p USING (hand_key, seat) WHERE p.site = 'pokerstars' AND kind = 'cash' AND game = 'holdem'"


@pytest.mark.parametrize(
    ("filters", "condition"),
    [
        (
            {"position": "BB", "versus": "BTN", "street": "preflop"},
            "d.is_hero AND d.position = 'BB' AND aggressor_position = 'BTN' AND street = 'preflop'",
        ),
        (
            {"made": "top pair", "street": "turn", "heads_up": True},
            "d.is_hero AND made = 'top_pair' AND street = 'turn' AND players_left = 2",
        ),
        (
            {"pool": True, "action": "bet", "size": "60-80%"},
            "NOT d.is_hero AND action = 'bet' AND size BETWEEN 0.6 AND 0.8",
        ),
        (
            {"draw": "flush", "in_position": True, "spr": "3+"},
            "d.is_hero AND flush_draw AND in_position AND spr >= 3",
        ),
    ],
)
def test_spots_agree_with_plain_sql(demo, filters, condition):
    found = demo.spots(**CASH, **filters, scope="all")
    wanted = demo.sql(
        f"SELECT count(*), 100 * avg((action = 'call')::INT), count(DISTINCT (hand_key, seat)) {JOINED} AND {condition}"
    ).row(0)
    assert found.select("decisions", "call", "hands").row(0) == pytest.approx(wanted)
    assert len(demo.hands(**CASH, **filters)) == wanted[2] > 0


def test_filters_hold_at_one_and_the_same_decision(demo):
    assert demo.hands(street="preflop", action="bet").is_empty()


@pytest.mark.parametrize(
    ("line", "pattern"), [("r/b", "r/b.*"), ("*/x?", "[a-z]*/x[a-z].*"), ("c/*/b", "c/[a-z]*/b.*")]
)
def test_a_line_matches_the_start_of_the_players_own(demo, line, pattern):
    lines = demo.sql("SELECT hand_key, arg_max(line, step) FROM decisions WHERE is_hero GROUP BY ALL").rows()
    wanted = {key for key, whole in lines if re.fullmatch(pattern, whole)}
    assert set(demo.hands(line=line)["hand_key"]) == wanted != set()


def test_opponents_holdings_are_marked_as_biased_unless_fair(demo):
    def biased(**filters):
        return (
            demo.spots(by="made", street="river", action="bet", **CASH, **filters)
            .drop_nulls("made")["biased"]
            .any()
        )

    assert [biased(), biased(pool=True, fair=True)] == [False, False]
    assert demo.spots(by="made", street="flop", pool=True, **CASH)["biased"].any()


def test_every_count_on_the_study_page_opens_just_its_hands(demo):
    client = TestClient(create(demo.path), base_url="http://127.0.0.1")
    page, checked = client.get("/study?site=pokerstars&kind=cash&game=holdem&facing=unopened").text, 0
    page = client.get(html.unescape(re.search(r'href="([^"]+)">After the (?:raise|call)', page)[1])).text
    for address, number in re.findall(
        r'<td class="n"><a href="(/hands[^"]+)">([\d,]+)</a></td><td(?:>| class="n"><b)', page
    )[::3]:
        filters = dict(parse_qsl(urlsplit(html.unescape(address)).query))
        assert len(demo.hands(**filters)) == int(number.replace(",", "")), filters
        checked += 1
    assert checked > 5


def test_a_chart_counts_departures(demo):
    spot = {"facing": "unopened", "position": "BTN", **CASH}
    found = demo.ranges(chart="raise: 22+, AKs", **spot)
    folded_pairs = len(demo.hands(cards="22+,AKs", action="fold,call", **spot))
    others_played = len(demo.hands(action="call,raise", **spot)) - len(
        demo.hands(cards="22+,AKs", action="call,raise", **spot)
    )
    assert found["departures"].sum() == folded_pairs + others_played > 0


def test_a_stat_of_ones_own_works_like_a_built_in_one(demo_copy, tmp_path):
    db = demo_copy
    assert (
        run(
            db,
            "define",
            "mine",
            "--chance",
            "street = 'flop' AND can_cbet -- why",
            "--taken",
            "action = 'bet'",
        ).status
        == 0
    )
    stats = db.stats(detail=True)
    assert stats["mine"].equals(stats["cbet"], check_names=False)
    assert db.hands(did="mine").equals(db.hands(did="cbet"))
    assert "mine" in run(db, "stats").out
    db.configure({"hud.stats": "vpip,mine"})
    run(db, "define", "--export", tmp_path / "stats.toml")
    db.undefine("mine")
    assert ("mine" in db.stats().columns, db.settings.hud.stats) == (False, ["vpip"])
    assert (
        run(db, "define", "--import", tmp_path / "stats.toml", "--format", "json").json[0]["name"] == "mine"
    )


@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("vpip", "true"),
        ("net", "true"),
        ('a"b', "true"),
        ("a", "stret = 'flop'"),
        ("a", "true) OR (true"),
        ("a", "count(*) > 1"),
        ("a", "true; DROP TABLE notes"),
        ("a", "(SELECT count(*) FROM read_text('x')) > 0"),
        ("a", "player::INT > 1"),
        ("a", ""),
    ],
)
def test_a_wrong_definition_is_refused(demo, name, chance):
    with pytest.raises(tracker.UsageError):
        demo.define(name, chance=chance, taken="true")
    assert demo.definitions().is_empty()


def test_saved_filters_stand_for_theirs_and_give_way_to_others(demo_copy):
    db = demo_copy
    assert run(db, "filters", "Defence", "--position", "BB", "--heads-up").status == 0
    assert db.hands(saved="defence").equals(db.hands(position="BB", heads_up=True))
    assert db.hands(saved="Defence", position="SB").equals(db.hands(position="SB", heads_up=True))
    assert Filter.of({"heads_up": True}).as_options() == "--heads-up"


def test_cards_separated_by_commas_are_alternatives(demo):
    assert set(demo.hands(cards="Ah,Kh")["hand_key"]) == {
        *demo.hands(cards="Ah")["hand_key"],
        *demo.hands(cards="Kh")["hand_key"],
    }
    assert run(demo, "hands", "--cards", "AhAh").status == 2


def test_a_shared_hand_names_each_pots_winner_or_hides_the_result(scenarios):
    (hand_id,) = scenarios.sql(
        "SELECT hand_id FROM player_hands WHERE at_showdown GROUP BY ALL HAVING count(DISTINCT put_in) > 1 AND count(*) > 2"
    ).row(0)
    whole, hidden = (scenarios.share(hand_id, hide_names=True, hide_result=hide) for hide in (False, True))
    assert re.search(r"Main pot: \w+ wins [\d.]+ bb with .+\nSide pot: \w+ wins", whole)
    assert (hidden.endswith("Hero?"), "wins" in hidden, "Cobalt" in whole) == (True, False, False)


def test_each_board_of_a_hand_run_twice_has_its_winner(db, tmp_path):
    text = """PokerStars Hand #1:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/01/01 12:00:00 ET
Table 'Elm' 2-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($50 in chips)
Ann: posts small blind $0.50
Bob: posts big blind $1
Ann: raises $49 to $50 and is all-in
Bob: calls $49 and is all-in
*** FIRST FLOP *** [2c 7d 9h]
*** FIRST TURN *** [2c 7d 9h] [3s]
*** FIRST RIVER *** [2c 7d 9h 3s] [4s]
Ann: shows [Ac Ad]
Bob: shows [Kc Kd]
Ann collected $49 from pot
Bob collected $49 from pot
Total pot $100 | Rake $2
SECOND Board [Kh 8d 5c Js 2d]
"""
    db.import_paths(write(tmp_path / "a.txt", text))
    (replay,) = db.pages.replay(Filter(), "1", "latest")["replays"]
    assert [(a["board"], a["amount"], a["hand"]) for a in replay["frames"][-1]["awards"]] == [
        (0, 49, "a pair of aces"),
        (1, 49, "three kings"),
    ]
    assert [frame["board"] for frame in replay["frames"] if frame.get("is_rerun")] == [
        "Kh8d5c",
        "Kh8d5cJs",
        "Kh8d5cJs2d",
    ]


@pytest.mark.parametrize(("typed", "meant"), [("50", "50%"), ("0,5", "0.5"), ("50-75", "50-75%")])
def test_sizes_are_read_as_people_type_them(demo, typed, meant):
    assert len(demo.hands(size=typed)) == len(demo.hands(size=meant)) > 0
