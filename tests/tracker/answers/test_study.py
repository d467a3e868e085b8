import re

import pytest

import tracker
from reports.blocks import Grid, Para, Section, Table, parts_of
from tests.generator.players import STYLES
from tests.helpers import hands_text, run, write
from tracker.answers import frames, tree, villain
from tracker.errors import Note
from tracker.selection import caveats, one_hand
from tracker.selection.filters import grouped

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


@pytest.mark.parametrize(
    ("feature", "asked"),
    [
        ("spots", {"where": "starting_hand = 'AKo'"}),
        ("spots", {"path": "preflop.unopened.raise,flop.none.bet:made=top_pair"}),
        ("spots", {"by": "made", "fair": "no"}),
        ("hands", {"made": "top_pair"}),
        ("stats", {"by": "starting_hand"}),
    ],
    ids=str,
)
def test_whatever_rests_on_shown_cards_says_so(demo, feature, asked):
    with pytest.warns(Note, match="biased sample"):
        getattr(demo, feature)(pool=True, **CASH, **asked)
    assert caveats.showdown_bias(demo.select(CASH), by_cards=True) == []


def study(db, query):
    """Every block of the page, given filters or a link to it."""

    def flat(blocks):
        for block in blocks:
            yield from flat(block.blocks) if isinstance(block, Section) else [block]

    return list(flat(tree.study(db.select(query if isinstance(query, dict) else grouped(query))).show([])))


def tables_of(blocks):
    """By the first heading, and the first words of each row."""
    found = {}
    for table in (block for block in blocks if isinstance(block, Table)):
        found[table.headings[0]] = [(parts_of(row[0])[0].words, row) for row in table.rows]
    return found


def number(cell):
    return float(cell.words.replace(",", ""))


def opened(db, cell):
    return db.hands(**grouped(cell.link.query))


POOL = {"pool": True, **CASH}
FACING_A_BET = POOL | {"path": "preflop.raise.call,flop.none.check"}


def test_every_count_on_the_study_page_opens_just_its_hands(demo):
    found = tables_of(study(demo, FACING_A_BET | {"position": "blinds", "street": "flop"}))
    assert {"Action", "Hand class", "Size faced", "Position", "Who called before the flop"} <= set(found)
    for heading, rows in found.items():
        for label, row in rows[:2]:
            assert len(opened(demo, row[1])) == number(row[1]), (heading, label)


def test_a_node_shows_every_action_whichever_was_asked_for(demo):
    spot = POOL | {"street": "river", "facing": "bet"}
    whole = demo.spots(**spot).row(0, named=True)
    shown = dict(tables_of(study(demo, POOL | {"street": "river", "action": "call"}))["Action"])
    assert {action: number(shown[action][1]) for action in ("Fold", "Call", "Raise")} == pytest.approx(
        {action: whole[action.lower()] * whole["decisions"] / 100 for action in ("Fold", "Call", "Raise")}
    )


def test_each_row_of_the_first_level_opens_a_node_of_its_size(demo):
    for _, row in tables_of(study(demo, POOL))["Situation"][:2]:
        actions = tables_of(study(demo, row[0].link.query))["Action"]
        assert sum(number(line[1]) for label, line in actions if label.istitle()) == number(row[1])


@pytest.mark.parametrize(
    "chosen", [{"made": "top_pair"}, {"faced_size": "half,large", "heads_up": True}], ids=str
)
def test_a_step_keeps_what_was_chosen(demo, chosen):
    calls, every_call = (
        dict(tables_of(study(demo, FACING_A_BET | {"street": "flop"} | more))["Action"])["Call"]
        for more in (chosen, {})
    )
    assert 0 < number(calls[1]) < number(every_call[1])
    assert opened(demo, calls[0][-1]).equals(opened(demo, calls[1]))


def test_a_node_loses_the_ev_of_the_mistakes_that_review_finds_there(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(40, hero=STYLES["fish"])))
    lost = sum(number(row[-1]) for _, row in tables_of(study(db, {}))["Situation"] if row[-1].words)
    first = "SELECT hand_key, step FROM decisions WHERE is_hero AND nth = 1"
    wanted = db.sql(
        f"SELECT sum(cost_bb) FROM reviews SEMI JOIN ({first}) USING (hand_key, step) WHERE verdict = 'mistake'"
    )
    assert 0 < lost == pytest.approx(wanted.item(), abs=0.25)  # each row is rounded


def test_the_grid_after_the_flop_has_the_hand_classes_and_says_that_they_are_biased(demo):
    spot = POOL | {"street": "flop", "facing": "bet"}
    blocks = study(demo, spot)
    (grid,) = (block for block in blocks if isinstance(block, Grid))
    wanted = demo.spots(**spot, by="made").drop_nulls("made").select("made", "decisions").rows()
    assert [(square.label.replace(" ", "_"), int(square.value)) for square in grid.squares] == wanted
    assert Para(caveats.BIASED, "warning") in blocks


@pytest.mark.parametrize(
    ("asked", "condition"),
    [
        ({"player": "RiverOtter"}, "d.player <> 'RiverOtter'"),
        ({"where": "stack > 60", "cards": "AA"}, "p.stack > 60"),
        (
            {"opponent": "Sardina"},
            "d.player <> 'Sardina' AND hand_key IN (SELECT hand_key FROM player_hands WHERE player = 'Sardina')",
        ),
    ],
    ids=["player", "where", "opponent"],
)
def test_the_pool_is_in_the_same_spot_without_those_compared(demo, asked, condition):
    wanted = f"SELECT count(*) {JOINED} AND NOT d.is_hero AND facing = 'unopened' AND {condition}"
    assert demo.pool_spots(**CASH, **asked, facing="unopened")["decisions"].item() == demo.sql(wanted).item()


@pytest.mark.parametrize(("by", "first"), [("week", "2025-09-01"), ("month", "2025-09")])
def test_spots_and_stats_go_by_week_and_month(demo, by, first):
    period = "strftime(date_trunc('week', p.played_at), '%Y-%m-%d')" if by == "week" else "'2025-09'"
    query = (
        f"SELECT {period}, count(*), count(DISTINCT hand_key) {JOINED} AND d.is_hero GROUP BY 1 ORDER BY 1"
    )
    wanted = demo.sql(query).rows()
    assert demo.spots(by=by.title(), **CASH).select(by, "decisions", "hands").rows() == wanted
    by_stats = demo.stats(by=by, **CASH).select("group", "vpip_chances").rows()
    assert (by_stats, wanted[0][0]) == ([(label, hands) for label, _, hands in wanted], first)


def test_outliers_are_measured_against_the_pool_in_the_same_spot(demo):
    query = (
        "SELECT 100 * avg(vpip::INT) FROM player_hands WHERE NOT is_hero AND position = 'BB' AND scope = '{}'"
    )
    found = demo.outliers("vpip", position="BB", **CASH).row(0, named=True)
    assert found["pool"] == pytest.approx(demo.sql(query.format(found["scope"])).item())


def test_an_adjustment_opens_the_hands_that_it_counts(demo):
    found = villain.adjustments(demo.select({"player": "RiverOtter", "since": "2025-09-04", **CASH}))
    assert found[0]["stat"] in ("vpip", "open_limp")
    for row in found:
        assert f" of {len(demo.hands(**grouped(row['query']))):,}, or " in row["evidence"]


SHOVED = """PokerStars Hand #{0}:  Hold'em No Limit ($0.25/$0.50 USD) - 2025/09/02 12:{0:02}:00 ET
Table 'Elm' 6-max Seat #1 is the button
Seat 1: Shorty ($5 in chips)
Seat 2: Bob ($50 in chips)
Seat 3: Cy ($50 in chips)
Seat 4: Di ($50 in chips)
Seat 5: Ed ($50 in chips)
Bob: posts small blind $0.25
Cy: posts big blind $0.50
*** HOLE CARDS ***
Di: folds
Ed: folds
Shorty: raises $4.50 to $5 and is all-in
Bob: folds
Cy: calls $4.50
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [4s]
*** SHOW DOWN ***
Shorty: shows [Ac Ad]
Cy: shows [Kc Kd]
Shorty collected $10.25 from pot
*** SUMMARY ***
Total pot $10.25 | Rake $0

"""


def test_an_all_in_before_the_flop_is_no_sign_of_going_too_far(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", hands_text(200) + "".join(map(SHOVED.format, range(20, 50)))))
    assert db.stats("Shorty", detail=True).select("wtsd", "wtsd_chances").row(0) == (100, 30)
    assert db.stats("Shorty", detail=True)["wtsd_pool"].item() < 70
    for name in ("Shorty", "Cy"):
        assert "wtsd" not in [row["stat"] for row in villain.adjustments(db.select({"player": name}), 20)]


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
    assert db.select({"heads_up": True}).filters.as_options() == "--heads-up"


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
    (hand,) = one_hand.as_played(db.select(), [one_hand.find(db.select(), 1)])
    shown = list(frames.of(hand, frames.Odds(db.path, [])))
    assert [(a["board"], a["amount"], a["hand"]) for a in shown[-1]["awards"]] == [
        (0, 49, "a pair of aces"),
        (1, 49, "three kings"),
    ]
    assert [frame["board"] for frame in shown if frame.get("is_rerun")] == [
        "Kh8d5c",
        "Kh8d5cJs",
        "Kh8d5cJs2d",
    ]


@pytest.mark.parametrize(("typed", "meant"), [("50", "50%"), ("0,5", "0.5"), ("50-75", "50-75%")])
def test_sizes_are_read_as_people_type_them(demo, typed, meant):
    assert len(demo.hands(size=typed)) == len(demo.hands(size=meant)) > 0
