"""Settings never vanish, and a wrong one is refused by name."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers import write
from tracker import amounts, settings
from tracker.errors import TrackerError, UsageError


@pytest.mark.parametrize("left", [b"", b"\n", b"\0" * 40, None])
def test_settings_outlast_a_file_that_is_blank_or_gone(tmp_path, left):
    path = write(tmp_path / "config.toml", "session_gap = 45")  # as by hand, or by an older release
    settings.load(tmp_path)
    path.unlink() if left is None else path.write_bytes(left)
    assert settings.load(tmp_path).session_gap == 45
    assert settings.change(tmp_path, {"day_starts_at": 5}).session_gap == 45


def test_resetting_the_last_setting_does_not_bring_it_back(tmp_path):
    settings.change(tmp_path, {"session_gap": 45})
    settings.change(tmp_path, {"session_gap": None})
    assert settings.load(tmp_path) == settings.Settings()


def test_changes_made_at_once_are_all_kept(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: settings.change(tmp_path, {f"prizes.{n}": "65,35"}), range(24)))
    assert set(settings.load(tmp_path).prizes) == set(map(str, range(24)))


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("watch_folders", "/poker/Smith, John", ["/poker/Smith, John"]),
        ("watch_folders", r"C:\a, b, D:\c,~/d", [r"C:\a, b", r"D:\c", "~/d"]),
        ("heroes.pokerstars", "Ann, Bob", ["Ann", "Bob"]),
        ("hud.labels", "False", False),
        ("hud.opacity", "50%", 50),
        ("hud.history_days", "1,000", 1000),
        ("profiles.passive_under", "0,8", 0.8),
        ("rakeback.pokerstars", 30, "30"),
        ("code_pages.pokerstars", "Windows-1251", "cp1251"),
        ("currency", "hk$", "HKD"),
        ("time_zone", "new york", "America/New_York"),
    ],
)
def test_text_is_read_as_what_the_setting_holds(tmp_path, key, typed, meant):
    settings.change(tmp_path, {key: typed})
    assert settings.load(tmp_path).flat()[key] == meant


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("session_gap", "1.5", "a whole number from 1 to 1,440"),
        ("session_gap", "30 EUR", "a whole number"),
        ("hud.history_days", "1.000", "a whole number"),
        ("hud.idle_minutes", "nan", "a number from 0.01"),
        ("hud.scope", "all", "history or session"),
        ("hud.background", "#123456\n", "a colour"),
        ("hud.labels", "maybe", "true or false"),
        ("code_pages.pokerstars", "utf-8", "cp874"),
        ("rates.USDT", "1 EUT", "not a currency"),
        ("session_gap.x", "1", "no parts"),
        ("hud", "1", "Unknown setting"),
        ("sesion_gap", None, "Did you mean session_gap"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_cause(tmp_path, key, typed, cause):
    with pytest.raises(UsageError, match=cause):
        settings.change(tmp_path, {key: typed})


@pytest.mark.parametrize(
    ("section", "stored", "meant"),
    [
        ("prizes", "50,30, 20%", [50, 30, 20]),
        ("prizes", "65,20 15", [65, 20, 15]),
        ("prizes", "T$60; T$40", [60, 40]),
        ("prizes", "1.500 1.125", [1.5, 1.125]),
        ("multipliers", "2 75 4 25", {2: 0.75, 4: 0.25}),
        ("multipliers", "2x:50,2x:25,4x:25", {2: 0.75, 4: 0.25}),
        ("rakeback", "20.", 20),
        ("rates", "¥7", (7, "CNY")),
        ("rates", "2 XYZ", (2, "XYZ")),
    ],
)
def test_what_an_earlier_release_stored_keeps_its_meaning(tmp_path, section, stored, meant):
    write(tmp_path / "config.toml", f'currency = "XYZ"\n[{section}]\n888 = "{stored}"')
    read = {"prizes": amounts.prizes, "multipliers": amounts.multipliers, "rates": amounts.read_rate}
    for found in (settings.load(tmp_path), settings.change(tmp_path, {"session_gap": 45})):
        assert read.get(section, amounts.percentage)(found.flat()[f"{section}.888"]) == meant


def test_a_wrong_line_can_be_reset_and_the_others_stay(tmp_path):
    write(tmp_path / "config.toml", "session_gap = 45\ncolour = 'red'")
    with pytest.raises(TrackerError, match=r"config\.toml: Unknown setting 'colour'"):
        settings.load(tmp_path)
    assert settings.change(tmp_path, {"colour": None}).session_gap == 45
