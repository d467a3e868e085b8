import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from parsers.game import limits
from tests.helpers import CASH, SAMPLES, TRACKER, append, count, hands_text, run, write
from tracker.importing import files, pool
from tracker.importing.pieces import Text

HANDS = [hand + "\n\n\n\n" for hand in CASH.split("\n\n\n\n")[:-1]]
BROKEN = CASH.replace("Rake $1.95", "Rake $9")
STUD = HANDS[0].replace("Hold'em No Limit", "Razz Limit").replace("#70", "#79")


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_every_sample_imports_and_balances(db):
    summary = db.import_paths(*(folder for folder in SAMPLES.glob("[!_]*") if folder.is_dir()))
    assert (summary.rejected, summary.skipped, summary.problems) == (0, 0, [])
    assert db.check() == {
        "files": len(list(db.path.glob("data/*/*"))),
        "hands": summary.imported,
        "faults": [],
    }


def test_the_summary_accounts_for_every_hand_and_file(db, tmp_path):
    folder = tmp_path / "in"
    write(folder / "deep/er/a.txt", BROKEN + STUD)
    write(folder / "copy.txt", HANDS[0], "utf-16")
    write(folder / "empty.txt", "")
    (folder / "photo.png").write_bytes(bytes(range(256)) * 9)
    done = run(db, "import", folder, "--format", "json")
    assert done.status == 1
    assert [
        done.json[key] for key in ("files", "imported", "duplicates", "rejected", "unsupported", "skipped")
    ] == [4, 5, 1, 1, 1, 2]
    line = CASH[: CASH.index(HANDS[1])].count("\n") + 1
    assert db.sql("SELECT source_file, line, hand_id FROM rejected WHERE NOT skipped").rows() == [
        (str((folder / "deep/er/a.txt").resolve()), line, "7000000002")
    ]
    again = run(db, "import", folder, "--format", "json")
    assert (
        again.status,
        again.json["imported"],
        again.json["duplicates"],
        again.json["unchanged"],
        count(db, "rejected"),
    ) == (0, 0, 0, 2, 3)


def test_recognising_nothing_fails_every_time(db, tmp_path):
    path = write(tmp_path / "notes.txt", "Buy milk")
    for _ in range(2):
        done = run(db, "import", path)
        assert (done.status, "No hand history was recognised" in done.err) == (1, True)
    assert run(db, "import", tmp_path / "missing").status == 2


def test_zips_and_zips_inside_them(db, tmp_path):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped({"x/one.txt": HANDS[0], "inner.zip": zipped({"two.txt": HANDS[1]})}))
    assert (db.import_paths(path).imported, db.import_paths(path).unchanged) == (2, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_growing_file_is_read_from_its_last_hand(db, tmp_path, encoding):
    path, text = tmp_path / "a.txt", CASH.replace("Cobalt", "Кобальт").replace("\n", "\r\n")
    cuts = [0, text.index("Hero: raises $3"), text.index("Seat 6: Flint (button) mucked"), len(text)]
    seen = []
    for start, end in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        append(path, text[start:end], encoding)
        summary = db.import_paths(path)
        seen.append((count(db), count(db, "rejected"), count(db, "mucked_hands"), summary.duplicates))
    assert seen == [(1, 1, 0, 0), (3, 0, 0, 0), (6, 0, 1, 0)]
    assert db.check()["faults"] == []


def test_a_mended_file_loses_its_rejection(db, tmp_path):
    db.import_paths(write(tmp_path / "a.txt", BROKEN))
    db.import_paths(write(tmp_path / "a.txt", CASH))
    assert (count(db), count(db, "rejected")) == (6, 0)


def test_a_large_file_is_read_in_pieces_with_true_line_numbers(db, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "READ_BYTES", 5_001)
    text = hands_text(60) + BROKEN
    summary = db.import_paths(write(tmp_path / "a.txt", text.replace("\n", "\r\n"), "utf-16"))
    assert (summary.imported, summary.duplicates) == (65, 0)
    assert summary.problems[0].line == text[: text.index("Hand #7000000002")].count("\n") + 1


@pytest.mark.parametrize("at_once", [5_001, limits.MEGABYTE])
def test_a_byte_order_mark_outweighs_a_name_that_the_room_has_garbled(db, tmp_path, monkeypatch, at_once):
    monkeypatch.setattr(files, "READ_BYTES", at_once)
    data = CASH.replace("Cobalt", "Teräs").encode("utf-8-sig").replace(b"Flint", b"F\xe2\xe2\x82\xac\xa0t")
    (tmp_path / "a.txt").write_bytes(data)
    summary = db.import_paths(tmp_path / "a.txt")
    assert (summary.imported, summary.guessed) == (6, set())
    assert db.sql("SELECT DISTINCT player FROM player_hands WHERE player LIKE 'Ter%'").rows() == [("Teräs",)]


@pytest.mark.parametrize(
    ("told", "workers", "sizes"),
    [(48, 2, [8] * 6), (48, 4, [6] * 8), (48, 1, [10, 10, 10, 9, 9]), (8, 2, [4, 4, 10, 10, 10, 10])],
)
def test_jobs_are_few_and_equal_even_where_a_zip_outruns_its_estimate(monkeypatch, told, workers, sizes):
    monkeypatch.setattr(pool, "_JOB_SIZES", (2, 10))
    assert [size for _, size in pool._jobs([Text("", "", 1, "x", "")] * 48, told, workers)] == sizes


@pytest.mark.slow
def test_workers_give_the_same_database_from_a_script_without_a_main_guard(db, tmp_path):
    source = write(tmp_path / "a.txt", hands_text(2500))
    script = write(
        tmp_path / "mine.py",
        f"import tracker\ndb = tracker.open({str(tmp_path / 'other')!r})\n"
        f"print(db.import_paths({str(source)!r}, workers=2).imported)",
    )
    assert (
        subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
        == "2500\n"
    )
    db.import_paths(source, workers=1)
    query = "FROM player_hands ORDER BY hand_key, seat"
    assert type(db)(tmp_path / "other").sql(query).equals(db.sql(query))


def test_with_no_path_known_folders_are_offered(db, tmp_path, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")
    client = write(tmp_path / "local/PokerStars.EU/HandHistory/Hero/a.txt", HANDS[0]).parents[1]
    db.import_paths(write(tmp_path / "mine/b.txt", HANDS[1]).parent)
    offered = run(db, "import")
    assert (offered.status, str(client) in offered.err, str(tmp_path / "mine") in offered.err) == (
        2,
        True,
        True,
    )
    assert run(db, "import", "--yes", "--format", "json").json["imported"] == 1


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_link_loops_and_pipes_are_skipped_with_a_reason(db, tmp_path):
    folder = write(tmp_path / "in/a.txt", CASH).parent
    (folder / "up").symlink_to(folder)
    (folder / "self").symlink_to(folder / "self")
    os.mkfifo(folder / "pipe")
    summary = db.import_paths(folder)
    assert (
        summary.imported,
        summary.skipped,
        sum("loops" in problem.reason for problem in summary.problems),
    ) == (6, 3, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on a process's memory")
@pytest.mark.slow
def test_input_past_the_limits_is_refused_under_a_memory_cap(db, tmp_path):
    import resource

    folder = write(tmp_path / "in/good.txt", CASH).parent
    nested = zipped({"a.txt": CASH})
    for _ in range(limits.ZIP_NESTING):
        nested = zipped({"inner.zip": nested})
    (folder / "nested.zip").write_bytes(nested)
    (folder / "bomb.zip").write_bytes(zipped({"a.txt": b" " * 100_000_000}))
    (folder / "torn.zip").write_bytes(nested[:60])
    write(folder / "line.txt", HANDS[0].replace("#70", "#71").replace("Flint: folds", "x" * 30_000_000))
    write(folder / "deep.json", '{"ohh": ' + "[" * 100_000)
    xml = next((SAMPLES / "ipoker").glob("scenarios*.xml")).read_text("utf-8")
    write(folder / "deep.xml", xml.replace("<players>", "<a>" * 50_000 + "<players>"))

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))

    done = subprocess.run(
        [*TRACKER, "import", folder, "--db", db.path, "--workers", "1"],
        capture_output=True,
        text=True,
        preexec_fn=cap,
        check=False,
    )
    assert (
        done.returncode,
        "Traceback" in done.stderr,
        db.sql("SELECT count(*) FROM hands WHERE site = 'pokerstars'").item(),
    ) == (1, False, 6)
    reasons = " ".join(
        f"{Path(path).name}: {reason}"
        for path, reason in db.sql("SELECT source_file, reason FROM rejected").rows()
    )
    for expected in (
        "nested more than",
        "expand more than",
        "zip is damaged",
        "line.txt: the hand is longer",
        "deep.json",
        "deep.xml",
    ):
        assert expected in reasons


def test_a_document_that_was_cut_off_leaves_no_rejection_once_whole(db, tmp_path):
    lines = (SAMPLES / "pokernow/scenarios_cash.csv").read_text("utf-8").splitlines(keepends=True)
    assert db.import_paths(write(tmp_path / "log.csv", "".join(lines[:60]))).rejected == 1
    db.import_paths(write(tmp_path / "log.csv", "".join(lines)))
    assert (count(db), count(db, "rejected")) == (5, 0)


@pytest.mark.parametrize("emptied", [False, True])
def test_restore_deleted_brings_back_only_that_files_hands(db, tmp_path, emptied):
    wanted, other = (
        write(tmp_path / f"{seed}.txt", hands_text(hands, seed)) for seed, hands in ((1, 3), (2, 5))
    )
    db.import_paths(wanted, other)
    db.delete(site="pokerstars")
    if emptied:
        db.empty_bin()
    summary = db.import_paths(wanted, restore_deleted=True)
    assert (summary.imported, summary.duplicates, summary.deleted, count(db)) == (3, 0, 0, 3)
    assert db.import_paths(other, force=True).deleted == 5
    if not emptied:
        assert (db.undelete()["hands"], count(db)) == (5, 8)
