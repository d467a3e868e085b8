"""The user's settings: `config.toml` in the database folder. Every one has a default."""

import contextlib
import os
import re
import time
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import tomli_w

from parsers.text import times
from tracker import amounts, currencies
from tracker.definitions import stats
from tracker.errors import TrackerError, UsageError, one_of

FILE_NAME = "config.toml"
_BY_SITE = ("time_zones", "heroes", "rakeback", "lottery_fees", "multipliers")
HUD_STATS = (
    "hands",
    "vpip",
    "pfr",
    "three_bet_plus",
    "fold_to_three_bet",
    "steal",
    "fold_to_steal",
    "af",
    "cbet",
    "fold_to_cbet",
    "wtsd",
    "won_showdown",
    "net",
    "m",
)


def _between(default: float, least: float, most: float) -> Any:
    return field(default=default, metadata={"between": (least, most)})


def _matching(default: str, pattern: str, example: str) -> Any:
    return field(default=default, metadata={"pattern": pattern, "example": example})


@dataclass(frozen=True)
class Profiles:
    profile_hands: int = _between(40, 0, 10**6)
    tight_under: float = _between(24.0, 0, 100)
    slightly_loose_from: float = _between(28.0, 0, 100)
    loose_over: float = _between(33.0, 0, 100)
    passive_under: float = _between(1.0, 0, 100)
    aggressive_over: float = _between(1.5, 0, 100)
    overplay_over: float = _between(39.0, 0, 100)


@dataclass(frozen=True)
class Hud:
    stats: list[str] = field(default_factory=lambda: list(HUD_STATS))
    scope: str = _matching("history", "history|session", "history or session")
    layout: str = _matching("table", "table|strip|list", "table, strip or list")
    show: str = _matching("both", "both|stats|odds", "both, stats or odds")
    hero_session_only: bool = True
    history_days: int = _between(0, 0, 36500)  # 0 is all of it
    history_same_size: bool = False  # heads-up, short-handed and full tables kept apart
    labels: bool = True
    colour_coding: bool = True
    font: str = _matching("system-ui", r"[\w -]{1,60}", "a font's name")
    font_size: int = _between(12, 7, 32)
    text_colour: str = _matching("#f2f4f3", "#[0-9a-fA-F]{6}", "a colour such as #f2f4f3")
    background: str = _matching("#16201c", "#[0-9a-fA-F]{6}", "a colour such as #16201c")
    opacity: int = _between(88, 10, 100)
    hide_odds: bool = False
    four_colour: bool = True
    numbers_only: list[str] = field(default_factory=lambda: ["pokerstars"])
    thin_sample: int = _between(10, 0, 1000)
    idle_minutes: float = _between(10.0, 0.01, 1440)
    mucked_seconds: float = _between(8.0, 0, 120)


@dataclass(frozen=True)
class Settings:
    time_zone: str = ""  # the user's own; empty is the computer's
    day_starts_at: int = _between(0, 0, 23)
    session_gap: int = _between(30, 1, 1440)
    watch_folders: list[str] = field(default_factory=list)
    time_zones: dict[str, str] = field(default_factory=dict)  # by site, for times printed without one
    heroes: dict[str, list[str]] = field(default_factory=dict)  # by site, where the files do not tell
    currency: str = _matching("", "[A-Za-z]{3,4}|", "a currency's code, such as EUR")  # the home currency
    rates: dict[str, str] = field(
        default_factory=dict
    )  # what one unit of a currency, or a club's chip, is worth
    rakeback: dict[str, str] = field(default_factory=dict)  # by site: the percentage of rake that comes back
    prizes: dict[str, str] = field(default_factory=dict)  # by tournament or format: amounts, or percentages
    lottery_fees: dict[str, str] = field(default_factory=dict)  # by site, where the buy-in is one amount
    multipliers: dict[str, str] = field(default_factory=dict)  # by site: each with how often it comes up
    profiles: Profiles = field(default_factory=Profiles)
    hud: Hud = field(default_factory=Hud)

    @cached_property
    def zone(self) -> ZoneInfo:
        import tzlocal

        try:
            return ZoneInfo(self.time_zone or tzlocal.get_localzone_name() or "UTC")
        except (LookupError, ValueError, OSError):
            return ZoneInfo("UTC")

    @property
    def zone_name(self) -> str:
        return self.zone.key

    def flat(self) -> dict[str, Any]:
        """Every setting by its dotted key."""
        found: dict[str, Any] = {}
        for key, value in asdict(self).items():
            found |= {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
        return found


def load(folder: Path) -> Settings:
    path = folder / FILE_NAME
    try:
        return _checked(_read(path))
    except UsageError as error:
        raise TrackerError(f"{path}: {error} Correct it, or delete the line to get the default.") from None


def changed(
    folder: Path, changes: Mapping[str, Any], own_stats: Collection[str] = ()
) -> tuple[Settings, dict[str, Any]]:
    """What the settings and their file would hold. Text is converted as needed, and None restores the default."""
    stored = _read(folder / FILE_NAME)
    for key, value in changes.items():
        section, _, name = key.partition(".")
        if not name and value is not None:
            one_of(key, Settings().flat(), "setting")
        elif value is None and section not in (*_BY_SITE, "rates", "prizes"):
            one_of(key, [*Settings().flat(), "hud", "profiles"], "setting")
        if name and value is not None and section in _BY_SITE:
            name = _site(name)
        if name and not isinstance(stored.setdefault(section, {}), dict):
            raise UsageError(f"{section} has no parts; set it without a dot.")
        table, name = (stored[section], name) if name else (stored, section)
        table[name] = _as_meant(section, value)
        if value is None:
            del table[name]
    settings = _checked(stored)
    for name in settings.hud.stats if "hud.stats" in changes else ():
        one_of(name, dict.fromkeys([*HUD_STATS, "afq", *stats(), *own_stats]), "HUD stat")
    typed = asdict(settings)
    kept = {
        k: {name: typed[k][name] for name in v} if isinstance(v, dict) else typed[k]
        for k, v in stored.items()
    }
    return settings, kept


def change(folder: Path, changes: Mapping[str, Any], own_stats: Collection[str] = ()) -> Settings:
    """Set settings by dotted key."""
    path, (settings, kept) = folder / FILE_NAME, changed(folder, changes, own_stats)
    folder.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{FILE_NAME}.{os.getpid()}.{time.monotonic_ns()}")
    temporary.write_text(tomli_w.dumps(kept), "utf-8")
    for _ in range(20):
        with contextlib.suppress(PermissionError):  # Windows refuses while a reader has it open
            temporary.replace(path)
            return settings
        time.sleep(0.05)
    temporary.unlink()
    raise TrackerError(f"{path} could not be replaced. Close any program that has it open.")


def _as_meant(section: str, value: Any) -> Any:
    """A zone in any case, and a currency by its name or sign."""
    if not isinstance(value, str) or not value.strip():
        return value
    if section in ("time_zone", "time_zones"):
        known = {name.lower(): name for name in available_timezones()}
        cities = {
            name.rpartition("/")[2]: zone for name, zone in sorted(known.items(), reverse=True) if "/" in name
        }
        typed = value.strip().lower().replace(" ", "_")
        return known.get(typed) or (cities.get(typed) if not times.zone(value) else None) or value
    return (currencies.named(value) or value) if section == "currency" else value


def _site(typed: str) -> str:
    from parsers.splitting import formats

    return one_of(typed, sorted({format.site for format in formats().values()}), "site")


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except ValueError as error:
        raise TrackerError(f"{path} is not valid TOML in UTF-8: {error}. Correct it or delete it.") from None


def _checked(stored: Mapping[str, Any]) -> Settings:
    settings: Settings = _build(Settings, stored)
    if settings.time_zone and settings.time_zone != settings.zone_name:
        raise UsageError(
            f"{settings.time_zone!r} is not a time zone. Use a name such as Europe/Paris or UTC."
        )
    for zone in settings.time_zones.values():
        if times.zone(zone) is None:
            raise UsageError(f"{zone!r} is not a time zone. Use a name such as Europe/Paris, UTC or UTC+2.")
    for text in settings.rates.values():
        amounts.read_rate(text, settings.rates)
    if settings.currency:
        amounts.currency_code(settings.currency, settings.rates)
    for text in (*settings.rakeback.values(), *settings.lottery_fees.values()):
        amounts.percentage(text)
    for key, text in settings.prizes.items():
        if not re.search(r"\d", key) and key not in ("sit_and_go", "multi_table", "knockout", "satellite"):
            raise UsageError(
                f"Prizes are for a tournament's number, or sit_and_go, multi_table, knockout or satellite; not {key!r}."
            )
        amounts.prizes(text)
    for text in settings.multipliers.values():
        amounts.multipliers(text)
    p = settings.profiles
    if not (p.tight_under <= p.slightly_loose_from <= p.loose_over and p.passive_under <= p.aggressive_over):
        raise UsageError(
            "The profile thresholds must rise: tight, slightly loose, loose; passive, aggressive."
        )
    return settings


def _build(kind: Any, stored: Mapping[str, Any]) -> Any:
    known, defaults, values = {each.name: each for each in fields(kind)}, kind(), {}
    for key, value in stored.items():
        if key not in known:
            one_of(f"{key} ?" if key.lower() in known else key, known, "setting")
        default, rules = getattr(defaults, key), known[key].metadata
        if isinstance(value, dict) != (is_dataclass(default) or isinstance(default, dict)):
            raise UsageError(f"{key} cannot be {value!r}.")
        if is_dataclass(default):
            values[key] = _build(type(default), value)
        elif isinstance(default, dict):
            values[key] = {
                site: _typed(key, [] if key == "heroes" else "", v, {}) for site, v in value.items()
            }
        else:
            values[key] = _typed(key, default, value, rules)
    return kind(**values)


def _typed(key: str, default: Any, value: Any, rules: Mapping[str, Any]) -> Any:
    if isinstance(default, list):
        parts = value if isinstance(value, list) else str(value).split(",")
        return [text for part in parts if (text := str(part).strip())]
    if isinstance(default, bool):
        return one_of(str(value), ("true", "false"), f"value for {key}") == "true"
    if isinstance(default, str):
        if rules and not re.fullmatch(rules["pattern"], str(value)):
            raise UsageError(f"{key} must be {rules['example']}, not {value!r}.")
        return str(value)
    least, most = rules["between"]
    with contextlib.suppress(ValueError, TypeError):
        size = float(amounts.number(value) if isinstance(value, str) else value)
        if least <= size <= most and type(default)(size) == size:
            return type(default)(size)
    number = "a whole number" if isinstance(default, int) else "a number"
    raise UsageError(f"{key} must be {number} from {least:g} to {most:,.0f}, not {value!r}.")
