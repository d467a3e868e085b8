"""A filter picks what is looked at. It must not make the answer."""

import polars as pl
import pytest

import tracker
from tests.helpers import run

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


@pytest.mark.parametrize("filters", [{"did": "cbet"}, {"dealt_in": "2"}, {"where": "big_blind > 30"}])
def test_tournaments_picked_by_how_they_went_get_no_verdict_and_no_ruin_of_their_own(demo, filters):
    plain = demo.bankroll(horizon=50, **GAMES).row(0, named=True)
    scope = plain["scope"]
    assert demo.tournament_answers(scope=scope, **filters)["answer"].item().startswith("No verdict")
    picked = demo.bankroll(scope=scope, horizon=50, **filters).row(0, named=True)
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
        run(demo, "spots", "--pool", "--fair", "--kind", "cash").err.split()
    )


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
    assert (demo.select({"where": where, **CASH}).whole_play()[1] == "") == is_kept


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
