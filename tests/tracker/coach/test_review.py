"""A value rests only on what was known, is the same under any filter, and does not blame bad luck."""

import shutil

import pytest

import tracker
from tests.helpers import hands_text, run, write
from tracker.coach import kept

HAND = """PokerStars Hand #{id}: Hold'em No Limit ($0.50/$1.00 USD) - 2025/09/01 12:00:00 ET
Table 'Larch' 6-max Seat #1 is the button
Seat 1: Cobalt ($100 in chips)
Seat 2: Flint ($100 in chips)
Seat 3: Hero ($100 in chips)
Flint: posts small blind $0.50
Hero: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [{own}]
Cobalt: raises $2 to $3
Flint: folds
Hero: calls $2
*** FLOP *** [Kd 7s 2c]
Hero: checks
Cobalt: bets $3
Hero: calls $3
*** TURN *** [Kd 7s 2c] [{turn}]
Hero: checks
Cobalt: checks
*** RIVER *** [Kd 7s 2c {turn}] [3d]
Hero: checks
Cobalt: bets ${bet}
Hero: calls ${bet}
*** SHOW DOWN ***
Cobalt: shows [{theirs}]
Hero: shows [{own}]
{winner} collected ${pot} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $0
Board [Kd 7s 2c {turn} 3d]



"""


VALUES = ("hand_id", "step", "ev_bb", "cost_bb", "equity", "verdict", "sentence")


def played(folder, own="Kh Qh", theirs="Ah Jh", turn="9h", bet=10, winner="Hero", edit=str):
    text = HAND.format(id=1, own=own, theirs=theirs, turn=turn, bet=bet, winner=winner, pot=12.5 + 2 * bet)
    db = tracker.open(folder / "db")
    assert db.import_paths(write(folder / "a.txt", edit(text))).imported == 1
    return db


def calls(folder, **changes):
    with played(folder, **changes) as db:
        return {row["street"]: row for row in db.review(everything=True, action="call").to_dicts()}


def test_the_opponents_cards_and_what_came_later_change_no_value(tmp_path):
    plain, beaten = calls(tmp_path / "a"), calls(tmp_path / "b", theirs="7h 7d", winner="Cobalt")
    later = calls(tmp_path / "c", turn="4s", bet=30)
    for street, other in (("flop", beaten), ("river", beaten), ("flop", later)):
        assert [other[street][key] for key in VALUES] == [plain[street][key] for key in VALUES]
    assert (beaten["river"]["verdict"], beaten["river"]["realised_bb"], plain["river"]["realised_bb"]) == (
        "good",
        -10,
        22.5,
    )


def test_a_call_that_ends_the_betting_is_counted_exactly(tmp_path):
    found = calls(tmp_path, own="5h 4h", winner="Cobalt")
    river = found["river"]
    assert river["equity_needed"] == pytest.approx(100 * 10 / 32.5)
    assert river["ev_bb"] == pytest.approx(river["equity"] / 100 * 32.5 - 10, abs=1e-3)
    assert river["cost_bb"] == pytest.approx(river["best_ev_bb"] - river["ev_bb"])
    assert (river["verdict"], river["exact"], found["flop"]["exact"]) == ("mistake", True, False)
    assert (river["options"][0]["action"], river["options"][0]["ev_bb"]) == ("fold", 0)


def test_a_board_that_nobody_can_beat_is_an_even_split(tmp_path):
    def straight(text):
        return text.replace("Kd 7s 2c", "Ad Ks Qc").replace("3d", "Th")

    river = calls(tmp_path, own="4c 4h", theirs="5c 5h", turn="Js", edit=straight)["river"]
    assert (river["equity"], river["ev_bb"]) == pytest.approx((50, 32.5 / 2 - 10))


def test_every_decision_has_a_row_in_sql_too(tmp_path):
    with played(tmp_path) as db:
        joined = db.sql(
            "SELECT d.action, r.cost_bb FROM decisions d LEFT JOIN reviews r USING (hand_key, step) WHERE is_hero"
        )
    assert sorted(joined["action"]) == ["call"] * 3 + ["check"] * 3
    assert joined["cost_bb"].min() >= 0
    assert joined["cost_bb"].null_count() == 0


def test_what_cannot_be_valued_says_why_and_is_never_close(scenarios):
    rows = run(scenarios, "review", "--game", "omaha_hilo", "--all", "--format", "json").json
    assert {(row["verdict"], row["cost_bb"]) for row in rows} == {("outside the model", None)}
    assert all("no-limit hold'em" in row["sentence"] for row in rows)


def test_an_opponent_whose_cards_were_only_shown_down_is_not_cleared(tmp_path):
    with played(tmp_path) as db:
        assert set(db.review(everything=True, player="Cobalt")["verdict"]) == {"outside the model"}


@pytest.mark.slow
def test_values_are_the_same_under_any_filter_in_any_order_and_are_kept(db, tmp_path, monkeypatch):
    db.configure({"time_zone": "UTC"})
    db.import_paths(write(tmp_path / "a.txt", hands_text(130)))
    late = db.review(everything=True, since="2025-09-01 19:00", position="BTN,BB").select(VALUES)
    shutil.rmtree(db.path / kept.FOLDER)
    whole = db.review(everything=True)
    assert 0 < len(late) < len(whole)
    assert whole.select(VALUES).join(late, ["hand_id", "step"], "semi", maintain_order="left").equals(late)
    assert (whole["pool_decisions"].min(), whole["pool_decisions"].max() > 500) == (0, True)
    monkeypatch.setattr("tracker.coach.verdicts.judged", None)
    assert db.review(everything=True).equals(whole)


def test_the_queue_remembers_what_was_reviewed_through_a_backup_and_a_rebuild(tmp_path):
    with played(tmp_path, own="5h 4h", winner="Cobalt") as db:
        assert db.review(queue=True)["hand_id"].to_list() == ["1"]
        assert db.review(queue=True, done="1").is_empty()
        db.backup(tmp_path / "b.zip")
    with tracker.open(tmp_path / "other") as restored:
        restored.restore(tmp_path / "b.zip")
        restored.rebuild()
        assert (len(restored.review(queue=True)), restored.review()["reviewed"].all()) == (0, True)


def test_a_stored_river_is_solved_with_its_own_pot_stack_and_sizes(tmp_path):
    with played(tmp_path) as db:
        found = db.solve("1", "river", line="check", bets="33%", raises="none").row(0, named=True)
        assert (found["board"], found["pot"], found["stack"]) == ("Kd7s2c9h3d", 12.5, 94)
        assert [(each["action"], each["size"]) for each in found["actions"]] == [
            ("check", 0),
            ("bet", 4.125),
            ("bet", 10),
        ]
        assert (sum(found["ev"]), found["exploitability"] <= 0.5) == (pytest.approx(12.5), True)
        exploit = db.solve("1", "river", against="pool", bets="33%", raises="none")["exploit"][0]
        assert exploit["ev"] > exploit["equilibrium_ev"] > found["ev"][0] - 0.01 * 12.5
        with pytest.raises(tracker.UsageError, match="Unknown street"):
            db.solve("1", "preflop")
