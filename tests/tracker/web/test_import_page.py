import re
import threading

import pytest

from tests.helpers import CASH, count, eventually, hands_text, run, write
from tests.tracker.web.visiting import client, finished
from tracker.importing import importer

HANDS = CASH.split("\n\n\n\n")


@pytest.fixture
def app(db):
    return client(db)


def drop(app, content, name="a.txt"):
    data = content if isinstance(content, bytes) else content.encode()
    app.post("/import/files", files=[("files", (name, data))], follow_redirects=False)
    return finished(app)


def test_a_double_click_is_one_import_whose_result_is_shown_once(db, app, tmp_path, monkeypatch):
    may_go, real = threading.Event(), importer.import_paths
    monkeypatch.setattr(importer, "import_paths", lambda *a, **k: may_go.wait() and real(*a, **k))
    form = {"paths": str(write(tmp_path / "a.txt", CASH))}
    statuses = [app.post("/import", data=form).status_code for _ in range(2)]
    may_go.set()
    assert (statuses, "Hands imported" in finished(app), count(db)) == ([200, 200], True, 6)
    assert "Hands imported" not in finished(app)


def test_a_refused_form_keeps_its_ticks(db, app, tmp_path):
    folders = [write(tmp_path / str(seed) / "a.txt", hands_text(1, seed)).parent for seed in (1, 2)]
    db.import_paths(*folders)
    page = app.post("/import", data={"folder": str(folders[1]), "paths": "no such place"}).text
    assert re.findall(r'value="([^"]*)" checked', page) == [str(folders[1])]


def test_dropped_hands_can_come_back_after_the_bin_is_emptied(db, app):
    drop(app, CASH)
    db.delete(site="pokerstars")
    db.empty_bin()
    assert "Bring them back" in drop(app, CASH)
    app.post("/import/deleted")
    finished(app)
    assert count(db) == 6


def test_a_backup_is_offered_for_restoring(db, app, tmp_path):
    drop(app, CASH)
    db.backup(file := tmp_path / "poker.zip")
    db.delete(site="pokerstars")
    assert run(db, "import", file).status == 2
    offer = re.search(r'name="restore" value="([^"]*)"', drop(app, file.read_bytes(), "poker.zip"))
    assert count(db) == 0
    app.post("/import/backup", data={"restore": offer[1]})
    assert (count(db), count(db, "rejected")) == (6, 0)


def test_an_unforeseen_failure_is_shown(app, monkeypatch):
    monkeypatch.setattr(importer, "import_paths", lambda *_, **__: {}["oops"])
    assert "KeyError" in drop(app, CASH)


def test_a_failing_watcher_says_so_and_goes_on(db, app, tmp_path, monkeypatch):
    db.configure({"watch_folders": [str(write(tmp_path / "in/a.txt", CASH).parent)]})
    monkeypatch.setattr(importer, "import_paths", lambda *_, **__: {}["oops"])
    with app:
        eventually(lambda: "KeyError" in app.get("/import").text)
        monkeypatch.undo()
        eventually(lambda: "KeyError" not in app.get("/import").text)
    assert count(db) == 6


@pytest.mark.parametrize(
    ("damaged", "hand_id"),
    [
        (HANDS[1].replace("Total pot $", "Total pot $9"), "7000000002"),
        (HANDS[1].partition("\n")[2], None),
        (HANDS[1].replace("#7000000002", "#700000\ufffd002"), None),
    ],
    ids=["pot", "no first line", "garbled id"],
)
def test_a_problem_has_no_false_number_and_goes_with_a_sound_copy(db, app, damaged, hand_id):
    drop(app, "\n\n\n\n".join([damaged, HANDS[0]]))
    drop(app, hands_text(3))
    assert db.sql("SELECT hand_id FROM rejected").rows() == [(hand_id,)]
    drop(app, CASH)
    assert count(db, "rejected") == 0


def test_a_problem_can_be_dismissed_and_is_still_kept(db, app):
    drop(app, HANDS[1].replace("Total pot $", "Total pot $9"))
    keys = re.search(r'name="keys" value="([^"]*)"', app.get("/problems").text)[1]
    assert "7000000002" not in app.post("/problems/dismiss", data={"keys": keys}).text
    assert "7000000002" in app.get("/problems?dismissed=1").text
