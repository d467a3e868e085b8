from itertools import permutations

import pytest

import tracker
from tests.helpers import CASH, SAMPLES, append, count, hands_text, run, write
from tests.parsers.sites.test_pokerstars import WALK, hand

OWN = CASH.split("\n\n\n\n")[0]
DEALT = next(line for line in OWN.split("\n") if line.startswith("Dealt to"))
COPIES = {
    "own": OWN,
    "observed": OWN.replace(f"{DEALT}\n", ""),
    "friend": OWN.replace(DEALT, "Dealt to Amber [3h 3s]"),
}
ROWS = "SELECT hand_key, player, is_hero, cards, net FROM player_hands WHERE hand_id = '7000000001' ORDER BY seat"


@pytest.mark.slow
def test_copies_make_one_hand_in_any_order(tmp_path):
    paths = [write(tmp_path / f"{name}.txt", text) for name, text in COPIES.items()]
    more, found = write(tmp_path / "more.txt", hands_text(3)), []
    for number, groups in enumerate(
        [[[*paths, more]], *([[p] for p in (*order, more)] for order in permutations(paths))]
    ):
        with tracker.open(tmp_path / f"db{number}") as db:
            for group in groups:
                db.import_paths(*group)
            found.append(db.sql(ROWS).rows())
    assert all(rows == found[0] for rows in found)
    assert {row[1]: row[2] for row in found[0] if row[3]} == {"Hero": True, "Amber": False}


def test_copies_survive_a_rebuild_and_the_settings_choose_the_hero(db, tmp_path):
    for name, text in COPIES.items():
        db.import_paths(write(tmp_path / f"{name}.txt", text))
    assert db.import_paths(tmp_path / "own.txt", force=True).merged == 0
    db.configure({"heroes.pokerstars": "Hero"})
    assert db.sql("SELECT hero, other_heroes FROM hands").rows() == [("Hero", "Amber")]
    db.rebuild()
    assert db.sql("SELECT hero, other_heroes FROM hands").rows() == [("Hero", "Amber")]


def test_a_half_written_hand_gives_way_to_the_whole_one(db, tmp_path):
    text = (SAMPLES / "888/scenarios_cash.txt").read_text("utf-8").split("\n\n\n")[0]
    for line in text.splitlines(keepends=True)[::1]:
        append(tmp_path / "a.txt", line)
        if "posts" in line or "collected" in line:
            db.import_paths(tmp_path / "a.txt")
    db.import_paths(tmp_path / "a.txt")
    assert (count(db), count(db, "rejected")) == (1, 0)


def test_a_damaged_first_line_costs_only_its_hand(db, tmp_path):
    hands = CASH.split("\n\n\n\n")
    for at in (0, 1):
        damaged = "\n\n\n\n".join(hand[1:] if n == at else hand for n, hand in enumerate(hands))
        with tracker.open(tmp_path / str(at)) as each:
            summary = each.import_paths(write(tmp_path / "a.txt", damaged))
            assert (summary.imported, summary.rejected, summary.problems[0].hand_id) == (
                5,
                1,
                f"700000000{at + 1}",
            )


def test_hands_of_an_unknown_room_are_named_as_that(db, tmp_path):
    text = "Oak Club game 12\nseat #1 Ann 100\nseat #2 Bob 100\nAnn small blind 1\nAnn folds\n"
    summary = db.import_paths(write(tmp_path / "a.txt", text))
    assert (summary.rejected, summary.skipped, "not read" in summary.problems[0].reason) == (1, 0, True)


def test_a_copy_met_while_the_hand_is_in_the_bin_comes_back_with_it(db, tmp_path):
    db.import_paths(write(tmp_path / "observed.txt", COPIES["observed"]))
    assert db.delete(site="pokerstars") == 1
    own = write(tmp_path / "own.txt", OWN)
    assert db.import_paths(own).deleted == 1
    own.unlink()
    assert run(db, "undelete").status == 0
    assert db.sql("SELECT hero FROM hands").rows() == [("Hero",)]


def test_a_brand_that_was_stored_without_the_start_of_its_name_is_not_counted_twice(db, tmp_path):
    header = "Poker Hand #12:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/02/20 20:00:00 UTC"
    text = "\n".join([header, *OWN.split("\n")[1:]])
    db.import_paths(write(tmp_path / "old.txt", text))
    assert db.sql("SELECT site FROM hands").rows() == [("ggpoker",)]
    db.import_paths(write(tmp_path / "new.txt", f"Suprema{text}"))
    assert db.sql("SELECT site FROM hands").rows() == [("supremapoker",)]


@pytest.mark.parametrize("together", [True, False])
def test_a_copy_with_other_money_is_named(db, tmp_path, together):
    raked = WALK.replace("collected $2", "collected $1.90").replace("Rake $0", "Rake $0.10")
    paths = [write(tmp_path / f"{n}.txt", hand(text)) for n, text in enumerate([WALK, raked])]
    summaries = [db.import_paths(*group) for group in ([paths] if together else [[p] for p in paths])]
    (problem,), (used,) = summaries[-1].problems, db.sql("SELECT source_file FROM hands").row(0)
    assert (problem.status, used in problem.reason) == ("superseded", True)
    assert {problem.source_file, used} == set(map(str, paths))


def test_a_copy_that_only_knows_more_is_no_problem(db, tmp_path):
    assert db.import_paths(*(write(tmp_path / f"{n}.txt", text) for n, text in COPIES.items())).problems == []
