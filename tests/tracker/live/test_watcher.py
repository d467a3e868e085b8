import errno
import threading
from pathlib import Path

import pytest

from tests.helpers import SAMPLES, append, count, eventually, hands_text, write
from tracker.live.watcher import Watcher
from tracker.store.writer import Writer

HANDS = [hand + "\n\n\n\n" for hand in hands_text(20).split("\n\n\n\n")[:-1]]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def look(db, folder):
    """One pass of a watcher, giving the hands and rejections stored."""
    watcher = Watcher(db.path, [folder])

    def once():
        watcher.look([folder])
        return count(db), count(db, "rejected")

    return once


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_half_written_hand_is_waited_for(folder, look, encoding):
    data, path = "".join(HANDS[:3]).encode(encoding), folder / "a.txt"
    seen = []
    for end in (0, 9, len(data) // 6, len(data) // 2 | 1, len(data)):
        path.write_bytes(data[:end])
        seen.append(look())
    assert seen == [(0, 0), (0, 0), (0, 0), (1, 0), (3, 0)]


def test_a_broken_hand_is_rejected_once_another_follows(folder, look):
    path = write(folder / "a.txt", HANDS[0] + HANDS[1].replace("Total pot $", "Total pot $9"))
    assert look() == (1, 0)
    append(path, HANDS[2])
    assert look() == (2, 1)


def test_a_last_hand_is_rejected_once_its_file_is_idle_and_stored_if_finished_after_all(
    folder, look, monkeypatch
):
    path = write(folder / "a.txt", HANDS[0] + HANDS[1][:300])
    assert look() == (1, 0)
    with monkeypatch.context() as later:
        later.setattr("tracker.importing.pieces._PATIENCE_NS", 0)
        assert look() == (1, 1)
    append(path, HANDS[1][300:])
    assert look() == (2, 0)


def test_rotated_and_rewritten_files(folder, look):
    path = write(folder / "a.txt", "".join(HANDS[:2]))
    look()
    path.rename(folder / "a.old")
    write(path, "".join(HANDS[2:7]))
    assert look() == (7, 0)
    xml = next((SAMPLES / "ipoker").glob("scenarios_cash*")).read_text("utf-8")
    write(folder / "b.xml", xml[: xml.index("</game>")] + "</game></session>")
    assert look() == (8, 0)
    write(folder / "b.xml", xml)
    assert look() == (7 + xml.count("</game>"), 0)


def test_a_locked_file_is_read_once_it_is_free(folder, look, monkeypatch):
    write(folder / "a.txt", HANDS[0])
    real = Path.open

    def locked(path, *arguments, **options):
        if path.name == "a.txt":
            raise PermissionError(errno.EACCES, "in use")
        return real(path, *arguments, **options)

    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", locked)
        assert look() == (0, 0)
    assert look() == (1, 0)


def test_after_a_restart_only_what_is_new_is_read(db, folder, look):
    path = write(folder / "a.txt", "".join(HANDS[:10]))
    look()
    append(path, HANDS[10])
    told = []
    Watcher(db.path, [folder], told.append).look([folder])
    assert [(summary.imported, summary.duplicates) for summary in told] == [(1, 0)]


def test_small_commits_are_merged_as_they_come(db, folder, look, monkeypatch):
    monkeypatch.setattr("tracker.store.contents._MERGE_AT", 3)
    for hand in HANDS[:7]:
        append(folder / "a.txt", hand)
        look()
    assert (count(db), db.check()["faults"]) == (7, [])
    assert db.compact()["files_before"] == 3 * 4


def test_a_running_watcher_follows_new_folders_and_waits_for_other_writers(db, folder):
    watcher = Watcher(db.path, [folder])
    thread = threading.Thread(target=watcher.run)
    thread.start()
    try:
        assert watcher.caught_up.wait(60)
        with Writer(db.path).locked():
            write(folder / "new/a.txt", HANDS[0])
            assert not watcher.stop.wait(0.5)
        eventually(lambda: count(db) == 1)
        append(folder / "new/a.txt", HANDS[1])
        eventually(lambda: count(db) == 2)
    finally:
        watcher.stop.set()
        thread.join()


def test_a_file_that_is_skipped_is_listed_but_one_just_begun_is_not(db, folder, look):
    write(folder / "new.txt", "")
    write(folder / "list.txt", "Milk, eggs and a new deck of cards")
    assert look() == (0, 1)
    assert db.sql("SELECT skipped, source_file LIKE '%list.txt' FROM rejected").rows() == [(True, True)]


def test_folders_are_read_again_after_a_restore_by_another_program(db, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.live.watcher._SEARCH_SECONDS", 0)
    db.import_paths(write(tmp_path / "old.txt", HANDS[0]))
    db.backup(tmp_path / "poker.zip")
    write(folder / "a.txt", HANDS[1])
    watcher = Watcher(db.path, [folder])
    (thread := threading.Thread(target=watcher.run)).start()
    try:
        eventually(lambda: count(db) == 2)
        db.restore(tmp_path / "poker.zip", replace=True)
        eventually(lambda: count(db) == 2)
    finally:
        watcher.stop.set()
        thread.join()
