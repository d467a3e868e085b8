import polars as pl
import pytest

import tracker
from tests.helpers import count, run
from tests.tracker.store.hands import TWO_DAYS

FILTERS = [
    {"site": "ggpoker"},
    {"currency": "USD"},
    {"until": "2025-09-10"},
    {"kind": "tournament"},
    {"game": "omaha"},
    {"position": "BTN", "street": "river"},
]


@pytest.mark.parametrize("filters", FILTERS, ids=str)
@pytest.mark.slow
def test_each_form_exports_just_what_a_filter_selects(demo, tmp_path, filters):
    wanted = set(demo.hands(**filters)["hand_key"])
    assert len(wanted) < count(demo) or "currency" in filters or "until" in filters
    for form in ("text", "parquet", "csv"):
        demo.export(tmp_path / form, form, **filters)
    with tracker.open(tmp_path / "again") as again:
        again.import_paths(tmp_path / "text")
        assert set(again.sql("FROM hands")["hand_key"]) == wanted
    assert set(pl.read_parquet(tmp_path / "parquet/hands.parquet")["hand_key"]) == wanted
    assert set(map(int, pl.read_csv(tmp_path / "csv/hands.csv")["hand_key"])) == wanted


def test_a_deletion_is_described_and_undone_without_its_files(demo_copy):
    db, before = (
        demo_copy,
        [demo_copy.sql(f"FROM {table} ORDER BY ALL") for table in ("player_hands", "tournaments")],
    )
    found = db.deletion(kind="tournament")
    asked = run(db, "delete", "--kind", "tournament", typed="y\n")
    for said in (asked.err, " ".join(asked.out.split())):
        assert all(
            words in said for words in (f"{found.hands:,} hands", "summary", "pokerstars", "hero's net")
        )
    summary = db.import_paths(*TWO_DAYS, force=True)
    assert (summary.deleted, summary.imported, count(db, "tournaments")) == (found.hands, 0, 0)
    assert run(db, "undelete").status == 0
    assert [
        db.sql(f"FROM {t} ORDER BY ALL").equals(old)
        for t, old in zip(("player_hands", "tournaments"), before, strict=True)
    ] == [True] * 2


def test_an_emptied_bin_keeps_no_text_and_still_bars_imports(demo_copy):
    db = demo_copy
    hands = db.delete(site="ggpoker")
    assert (run(db, "bin", "--empty", typed="n\n").status, len(db.bin())) == (1, 1)
    assert (db.empty_bin(), run(db, "undelete").status) == (hands, 1)
    assert set(pl.read_parquet(next(db.path.glob("data/bin/*")))["text"]) == {""}
    assert db.import_paths(*TWO_DAYS, force=True).deleted == hands
