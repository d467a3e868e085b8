"""A filter picks what is looked at. It must not make the answer."""

import polars as pl
import pytest

import tracker
from tests.helpers import run
from tracker.selection.filters import Filter

CASH = {"site": "pokerstars", "kind": "cash", "game": "holdem"}
GAMES = {"kind": "tournament"}


def test_a_saved_filter_deletes_and_exports_what_it_does_when_typed(demo_copy, tmp_path):
    db = demo_copy
    db.save_filters("blind", position="BB", **CASH)
    shown = len(db.hands(saved="blind"))
    assert db.deletion(saved="blind").hands == shown < len(db.hands(**CASH)) / 2
    saved, typed = (
        [path.read_bytes() for path in db.export(tmp_path / str(at), **filters)]
        for at, filters in enumerate(({"saved": "blind"}, {"position": "BB", **CASH}))
    )
    assert saved == typed


@pytest.mark.parametrize(
    ("name", "saved", "beside"), [("where", "net_bb < -5", "position = 'BB'"), ("did", "three_bet", "cbet")]
)
def test_a_condition_beside_a_saved_one_narrows_it(demo_copy, name, saved, beside):
    demo_copy.save_filters("some", **{name: saved})
    both = demo_copy.hands(saved="some", **{name: beside})
    assert both.equals(demo_copy.hands(**{name: [saved, beside]}))
    assert 0 < len(both) < len(demo_copy.hands(**{name: beside}))


@pytest.mark.parametrize("filters", [{"did": "fold_to_cbet"}, {"where": "net_bb < 0"}, {"action": "fold"}])
def test_hands_picked_by_how_they_went_show_no_leak_in_results_or_folds(demo, filters):
    def kinds(**more):
        return set(demo.leaks(everything=True, **CASH, **more)["category"])

    assert kinds(where="big_blind > 0", position="BB,BTN,CO") >= {"losing", "folding"}
    assert kinds(**filters).isdisjoint({"losing", "folding"})


@pytest.mark.parametrize("filters", [{"did": "cbet"}, {"dealt_in": "2"}, {"where": "big_blind > 30"}])
def test_tournaments_picked_by_how_they_went_get_no_verdict_and_no_ruin_of_their_own(demo, filters):
    scope = demo.bankroll(**GAMES)["scope"].item()
    assert demo.tournament_answers(scope=scope, **filters)["answer"].item().startswith("No verdict")
    plain, picked = (demo.bankroll(scope=scope, **more).row(0, named=True) for more in ({}, filters))
    assert (picked["tournaments"], picked["risk_of_ruin"]) == (plain["tournaments"], plain["risk_of_ruin"])
    assert picked["filters_left_aside"]


def test_chip_ev_a_game_is_over_every_game_whatever_hands_are_picked(demo):
    plain, picked = (demo.tournaments(by="stack", **more) for more in ({}, {"stack": "0-10"}))
    plain, picked = (frame.filter(group="0-6 bb")["chip_ev_per_game"].to_list() for frame in (plain, picked))
    assert picked == pytest.approx(plain) != []


def test_a_profile_is_of_whole_play(demo):
    whole, raising = (
        dict(demo.stats(everyone=True, **CASH, **more).select("player", "profile").rows())
        for more in ({}, {"did": "pfr"})
    )
    assert raising == {name: whole[name] for name in raising}
    assert len(set(raising.values())) > 2


def test_a_stat_that_reads_cards_is_not_compared_with_the_showdowns_of_the_pool(demo_copy):
    db, taken = demo_copy, "action = 'fold'"
    chance = "made IN ('nothing', 'weak_pair', 'top_pair') AND facing = 'bet'"
    assert "biased" in run(db, "define", "gives_up", "--chance", chance, "--taken", taken).err
    db.define("yields", chance="facing = 'bet'", taken=taken)
    tested = {spot.split(",")[0] for spot in db.leaks(everything=True, **CASH)["spot"]}
    assert tested & {"gives_up", "yields"} == {"yields"}
    assert [row["biased"] for row in db.preview_stat(chance=chance, taken=taken)] == [False, True]
    with pytest.raises(tracker.UsageError, match="biased"):
        db.outliers("gives_up")


def test_a_stat_of_ones_own_is_not_hidden_by_a_label(demo_copy):
    demo_copy.define("float", chance="true", taken="true")
    assert len(demo_copy.hands(did="float")) > len(demo_copy.hands(did="float_bet"))


def test_the_pool_beside_a_hand_class_is_after_the_flop(demo):
    assert demo.pool_spots(by="street", made="top_pair", **CASH)["street"].to_list() == [
        "flop",
        "turn",
        "river",
    ]


def test_called_bets_are_said_to_be_no_guide_to_frequencies(demo):
    assert "not of how often" in " ".join(
        run(demo, "spots", "--pool", "--fair", "--kind", "cash").out.split()
    )


@pytest.mark.parametrize(
    ("filters", "street", "facing"),
    [
        ({"street": "preflop", "facing": "3-bet"}, "preflop", "3-bet"),
        ({"street": "Flop,turn", "facing": "Bet"}, "flop", "bet"),
        ({"made": "top_pair", "facing": "none"}, "flop", "none"),
    ],
)
def test_a_node_asked_for_by_filter_counts_what_spots_does(demo, filters, street, facing):
    here = demo.pages.study(Filter.of(CASH | filters), "")["here"]
    spot = CASH | filters | {"street": street, "facing": facing}
    assert (here["key"], here["decisions"]) == (
        (street, facing),
        demo.spots(latest=True, **spot)["decisions"].item(),
    )


def test_a_node_opens_where_the_action_asked_for_is_taken(demo):
    nodes = [
        demo.pages.study(Filter.of(CASH | {"street": "river", "action": a}), "") for a in ("bet", "call")
    ]
    assert [node["here"]["key"] for node in nodes] == [("river", "none"), ("river", "bet")]


def test_the_trees_first_level_opens_the_counts_that_it_shows(demo):
    for row in demo.pages.study(Filter.of(CASH), "")["situations"]:
        assert demo.pages.study(Filter.of(dict(row["open"])), "")["here"]["decisions"] == row["decisions"]


def test_a_check_where_the_chart_raises_is_a_departure(demo):
    spot = {"facing": "limp", "position": "BB", **CASH}
    found = demo.ranges(chart="raise: 22+, A2+, K2+, Q2+", **spot).filter(pl.col("chart") == "raise")
    assert (
        found["departures"].sum() == len(demo.hands(cards="22+,A2+,K2+,Q2+", action="check,fold", **spot)) > 0
    )


def test_an_adjustment_opens_the_hands_that_it_counts(demo):
    since = demo.sql("SELECT median(played_at)::DATE::TEXT FROM hands").item()
    page = demo.pages.player(Filter.of({"player": "RiverOtter", "kind": "cash", "since": since}))
    row = page["adjustments"][0]
    assert f" of {len(demo.hands(**dict(row['query']))):,}, " in row["evidence"]


def test_a_replay_agrees_with_the_review_under_the_same_dates(demo):
    filters = CASH | {"since": demo.sql("SELECT quantile_disc(played_at, 0.8)::DATE::TEXT FROM hands").item()}
    rows = demo.review(**filters).join(demo.review(**CASH), on=["hand_key", "step", "sentence"], how="anti")
    row = rows.row(0, named=True)
    page = demo.pages.replay(Filter.of(filters), str(row["hand_key"]), "latest")
    assert page["replays"][0]["verdicts"][row["step"]] == row["sentence"]
    assert "leaves out" in demo.review_basis(**filters)


def test_a_player_whose_cards_are_unknown_is_not_cleared(demo):
    assert "can be priced" in run(demo, "review", "--player", "RiverOtter", "--kind", "cash").err


@pytest.mark.parametrize("filters", [{"in_currency": "EUR"}, {"scope": "all"}])
def test_an_option_that_narrows_nothing_is_no_filter_to_delete_by(demo, filters):
    with pytest.raises(tracker.UsageError, match="Say what to delete"):
        demo.deletion(**filters)


@pytest.mark.parametrize(
    ("where", "is_kept"),
    [
        ("strftime(played_at, '%Y-%m') > '2000' -- not by net", True),
        ("hand_key IN (SELECT hand_key FROM hands WHERE table_name <> 'pot')", True),
        ("hand_key IN (SELECT hand_key FROM mucked_hands)", False),
        ("hand_key IN (SELECT hand_key FROM actions WHERE all_in)", False),
    ],
)
def test_a_condition_is_set_aside_by_what_it_reads(demo, where, is_kept):
    assert (demo.bankroll(where=where, **CASH)["filters_left_aside"].item() == "") == is_kept


def test_leaks_say_what_a_filter_keeps_them_from_testing(demo):
    assert demo.leaks_not_tested(where="position = 'BB'") == ""
    assert "folds against MDF and results" in run(demo, "leaks", "--did", "fold_to_cbet").err


def test_a_condition_on_the_games_gives_the_profile_that_its_filter_does(demo):
    typed, plain = (
        dict(demo.stats(everyone=True, **more).select("player", "profile").rows())
        for more in ({"where": "players = 2", **GAMES}, {"dealt_in": "2", **GAMES})
    )
    assert typed == plain != {}


def test_the_last_session_of_none_is_empty(db):
    assert [run(db, name, "--session", "last").status for name in ("bankroll", "money")] == [0, 0]


def test_chip_ev_by_position_sums_to_the_whole_when_a_date_cuts_a_game(demo):
    game = demo.tournaments().filter(pl.col("hands") > 9).drop_nulls("chip_ev").row(0, named=True)
    middle = demo.hands(tournament=game["tournament_id"])["played_at"].sort()[4]
    filters = {"tournament": game["tournament_id"], "until": middle.isoformat()}
    assert demo.tournaments(by="position", **filters)["chip_ev_per_game"].sum() == pytest.approx(
        float(game["chip_ev"])
    )
