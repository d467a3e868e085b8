import json

import tracker
from tests.helpers import SAMPLES, count, write
from tests.parsers.sites.test_pokerstars import BLINDS, CASH, WALK, hand

ROWS = """SELECT site, hand_id, seat, position, net, adjusted_net, cards, kind, currency, is_hero
    FROM player_hands ORDER BY site, hand_id, seat"""
BET_ONLINE = """BetOnline Poker Game #{}: Hold'em No Limit ($0.50/1.00) - 2025/07/01 14:01:00 Eastern Daylight Time
Table 'Larch' 6-Max, Seat #3 is the button
Seat 1: Ann (50.00 in chips) - Small Blind
Seat 2: Bob (50.00 in chips) - Big Blind
Seat 3: Cy (50.00 in chips) - The button
Ann: posts small blind 0.50
Bob: posts big blind 1.00
*** HOLE CARDS ***
{}
"""


def exported_and_read_back(db, tmp_path, *texts):
    """The exported hands, after checking that they give the same rows."""
    paths = [write(tmp_path / f"{n}.txt", text) for n, text in enumerate(texts)]
    if paths:
        assert db.import_paths(*paths).imported == len(paths)
    (path,) = db.export(tmp_path / "out", "ohh")
    with tracker.open(tmp_path / "again") as again:
        assert (again.import_paths(path).problems, count(again)) == ([], count(db))
        assert again.sql(ROWS).rows() == db.sql(ROWS).rows()
    return [json.loads(text)["ohh"] for text in path.read_text("utf-8").split("\n\n") if text]


def preflop(found):
    return [
        (a["player_id"], a["action"], a["amount"]) for a in found["rounds"][0]["actions"] if "amount" in a
    ]


def test_every_rooms_hands_are_read_back_with_the_same_money(db, tmp_path):
    db.import_paths(*SAMPLES.glob("*/scenarios_*"))
    assert len(exported_and_read_back(db, tmp_path)) == count(db) > 100


def test_blinds_of_every_kind(db, tmp_path):
    steal = "Ann: raises to $10; Bob: folds; Cy: folds; Ann collected $7 from pot; Total pot $7 | Rake $0"
    bodies = [
        f"{BLINDS}; Cy: posts small & big blinds $3; Cy: checks; {steal}",
        f"{BLINDS}; Cy: folds; Ann: folds; Uncalled bet ($2) returned to Bob; "
        "Bob collected $1 from pot; Total pot $1 | Rake $0",
        "Ann: posts the ante $2; Bob: posts the ante $2; Cy: posts the ante $2; Cy: posts button blind $2; "
        "Ann: folds; Bob: folds; Cy collected $8 from pot; Total pot $8 | Rake $0",
    ]
    games = [CASH, CASH, "6+ Hold'em No Limit (Button Blind $2 - Ante $2 USD)"]
    texts = [hand(bodies[n], games[n]).replace("#123456789", f"#{n + 1}") for n in range(3)]
    both, walk, _ = exported_and_read_back(db, tmp_path, *texts)
    assert preflop(both)[2:4] == [(3, "Post Dead", 1), (3, "Post Extra Blind", 2)]
    assert walk["pots"][0]["player_wins"] == [{"player_id": 2, "win_amount": 2}]


def test_a_fold_or_a_board_that_the_room_did_not_print(db, tmp_path):
    bodies = [
        "Cy: calls 1.00; Ann: raises 4.50 to 5.00; Bob: folds; Uncalled bet (4.00) returned to Ann; "
        "*** SUMMARY ***; Total pot 3.00 | Rake 0.00; Seat 1: Ann collected (3.00)",
        "Cy: raises 50.00 to 50.00; Ann: folds; Bob: calls 49.00; "
        "*** SUMMARY ***; Total pot 100.50 | Rake 0.00; Seat 3: Cy collected (100.50)",
    ]
    texts = [BET_ONLINE.format(n, body.replace("; ", "\n")) for n, body in enumerate(bodies, 1)]
    left, _ = exported_and_read_back(db, tmp_path, *texts)
    assert preflop(left)[-1] == (3, "Fold", 0)


def test_entrant_numbers_become_seats_and_the_hand_stays_the_same_one(db, tmp_path):
    text = (SAMPLES / "bovada/scenarios_tournament.txt").read_text("utf-8").split("\n\n\n")[0]
    for seat, entrant in {1: 1468, 2: 94, 3: 891, 4: 360}.items():
        text = text.replace(f"Seat {seat}:", f"Seat {entrant}:").replace(f"Seat+{seat}:", f"Seat+{entrant}:")
    (found,) = exported_and_read_back(db, tmp_path, text.replace("[4]", "[360]"))
    assert ([player["seat"] for player in found["players"]], found["dealer_seat"]) == ([1, 2, 3, 4], 4)
    assert db.import_paths(tmp_path / "out").imported == 0


def test_an_export_imported_beside_its_source_changes_nothing(db, tmp_path):
    game = "Tournament #9, $5+$5+$1 USD Hold'em No Limit - Level I (1/2)"
    texts = [hand(WALK.replace("$", ""), game).replace("#123456789", f"#{n}") for n in range(1, 9)]
    exported_and_read_back(
        db, tmp_path, *(text.replace("($100", "(100").replace("($50", "(50") for text in texts)
    )
    before = db.sql("FROM hands ORDER BY hand_id")
    assert db.import_paths(tmp_path / "out").merged == 8
    assert before["knockout"].all()
    assert db.sql("FROM hands ORDER BY hand_id").rows() == before.rows()
