import os
import zipfile

import pytest

from reports.rendering import as_file
from tracker import saving
from tracker.errors import UsageError

STATS = '[stab]\nchance = "true"\ntaken = "true"\n'
OTHERS = {
    "history": "PokerStars Hand #1: Hold'em No Limit ($0.01/$0.02 USD)\n",
    "settings": 'zone = "UTC"\n[sites]\nggpoker = "UTC"\n',
    "comments": "# to do\n",
    "another's page": "<!doctype html><title>My hands</title>",
}


def page(title):
    return as_file(title, [])


@pytest.mark.parametrize("save", [saving.save_page, saving.save_stats])
def test_no_other_kind_of_file_is_replaced(tmp_path, save):
    for name, text in OTHERS.items():
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "backup", "w") as archive:
        archive.writestr("report.html", page("Report"))
    (tmp_path / "ours").write_text(STATS if save is saving.save_page else page("Report"), "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in [*before, tmp_path]:
        with pytest.raises(UsageError, match="already there"):
            save(path, "new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_same_kind_is_written_again(tmp_path):
    for text in (page("Jürgen"), page("Report")):
        assert saving.save_page(tmp_path / "new/page", text).read_text("utf-8") == text
    for text in ("", STATS, STATS.replace("stab", "probe")):
        assert saving.save_stats(tmp_path / "stats", text).read_text("utf-8") == text


def test_an_interrupted_page_leaves_the_old_one(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = saving.save_page(tmp_path / "page", page("Old"))
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        saving.save_page(path, page("New"))
    assert [each.read_text("utf-8") for each in tmp_path.iterdir()] == [page("Old")]


def test_a_folder_gets_all_of_its_files_or_none(tmp_path):
    def write(fail):
        with saving.new_folder(tmp_path) as unfinished:
            (unfinished / "hands.csv").write_text("whole")
            assert not (tmp_path / "hands.csv").exists()
            if fail:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(fail=True)
    assert not any(tmp_path.iterdir())
    (tmp_path / ".unfinished-export-killed").mkdir()
    write(fail=False)
    assert [path.name for path in tmp_path.iterdir()] == ["hands.csv"]
    with pytest.raises(UsageError, match="already holds"):
        write(fail=False)
