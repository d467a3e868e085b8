"""Two computers share a folder, and each changes it before the other's changes arrive."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tracker
from tests.helpers import count
from tests.tracker.store.hands import add
from tracker.errors import DamageError
from tracker.store import annotations, catalog, disk, typed
from tracker.store.records import NOTE, Records

SPARE, CATALOG = typed.SPARE, catalog.FILE_NAME


@pytest.fixture
def two(tmp_path):
    annotations.add_record(here := tmp_path / "here", "money", "shared")
    annotations.set_note(here, "888", "Kestrel", "limps", "red")
    return here, shutil.copytree(here, tmp_path / "there")


@pytest.mark.parametrize(
    "arrivals",
    [
        {SPARE: SPARE},
        {CATALOG: CATALOG},
        {SPARE: "typed (Ann's conflicted copy 2025-01-02).spare"},
        {SPARE: "typed.sync-conflict-20250102-101010-ABCDEFG.spare"},
        {CATALOG: "catalog-LAPTOP.sqlite"},
    ],
    ids=str,
)
def test_both_sides_are_kept(two, arrivals, capsys):
    here, there = two
    for folder in two:
        assert annotations.add_record(folder, "money", folder.name) == 2
        annotations.set_note(folder, "888", "Kestrel", f"limps\nseen {folder.name}", None)
        annotations.set_record(folder, "pin", folder.name, [1])
    for source, name in arrivals.items():
        shutil.copyfile(there / source, here / name)
    tracker.open(here).upgrade()
    assert "as 2 and 3" in " ".join(capsys.readouterr().err.split())
    (here / SPARE).unlink()  # the catalog has it all by now
    assert annotations.records(here, "money") == {"1": "shared", "2": "here", "3": "there"}
    assert list(annotations.records(here, NOTE).values()) == [["limps\nseen here\nseen there", "red"]]
    assert (set(annotations.records(here, "pin")), typed.conflicted_copies(here)) == ({"here", "there"}, [])


def test_a_stale_copy_undoes_nothing(two):
    here, there = two
    annotations.set_record(here, "money", "1", None)
    annotations.set_note(here, "888", "Kestrel", "raises", None)
    shutil.copyfile(there / SPARE, here / SPARE)
    assert annotations.records(here, "money") == {}
    assert list(annotations.records(here, NOTE).values()) == [["raises", "red"]]


def test_an_entry_corrected_on_both_sides_counts_once_and_the_other_waits_in_the_bin(two):
    here, there = two
    for folder in two:
        annotations.set_record(folder, "money", "1", folder.name)
    shutil.copyfile(there / SPARE, here / SPARE)
    assert annotations.records(here, "money") == {"1": "there"}
    annotations.undelete_records(here, [each["deletion"] for each in annotations.deleted_records(here)])
    assert annotations.records(here, "money") == {"1": "here"}
    assert ["there" in each["description"] for each in annotations.deleted_records(here)] == [True]


def test_a_spare_copy_from_an_older_release_is_merged(two):
    tables = {"records": [["money", "1", json.dumps("theirs")]], "notes": [["888", "Wren", "tight", ""]]}
    (two[0] / SPARE).write_bytes(disk.sealed([2**50, tables]))
    assert set(annotations.records(two[0], "money").values()) == {"shared", "theirs"}
    assert len(annotations.records(two[0], NOTE)) == 2


def test_damaged_entries_come_from_the_other_copy_or_not_at_all(two):
    here, _ = two
    for name in (CATALOG, SPARE):
        assert annotations.records(here, "money") == {"1": "shared"}
        (here / name).write_bytes((here / name).read_bytes().replace(b"shared", b"shaved"))
    with pytest.raises(DamageError):
        annotations.records(here, "money")
    assert "notes, tags and entries" in tracker.open(here).check(repair=True)["also_lost"][0]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["add", "remove", "merge"])), max_size=25))
def test_three_computers_end_with_the_same_entries_and_lose_none(steps):
    copies, kept = [Records(), Records(), Records()], set()
    for n, (who, step) in enumerate(steps):
        own = copies[who]
        if step == "add":
            own.add("money", n)
            kept.add(n)
        elif step == "merge":
            own.merge(copies[who - 1])
        elif live := own.live("money"):
            own.put(live[0], None)
            kept.discard(json.loads(live[0].value))
    for who in [0, 1, 2] * 4:
        copies[who].merge(copies[who - 1])
    first, *others = (each.by_name("money") for each in copies)
    assert (sorted(first.values()), others) == (sorted(kept), [first, first])


def test_hands_imported_on_both_sides_are_kept_once_all_have_arrived(six, tmp_path):
    there = tracker.open(shutil.copytree(six.path, tmp_path / "there"))
    add(six, tmp_path, 2, 1)
    add(there, tmp_path, 3, 2)
    shutil.copyfile(there.path / CATALOG, six.path / "catalog (conflicted copy).sqlite")
    shutil.copytree(there.path / "data/hands", six.path / "data/hands", dirs_exist_ok=True)
    assert count(tracker.open(six.path)) == 8
    shutil.copytree(there.path / "data", six.path / "data", dirs_exist_ok=True)
    assert count(tracker.open(six.path)) == 11
