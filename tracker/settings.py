"""The user's settings: `config.toml` in the database folder. Every one has a default."""

import codecs
import contextlib
import os
import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field, fields
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta

from parsers.text import times
from tracker import amounts, config_file, currencies, respelling
from tracker.definitions import stats
from tracker.errors import TrackerError, UsageError, one_of, suggestion

FILE_NAME = config_file.FILE_NAME
_BY_SITE = ("time_zones", "code_pages", "heroes", "rakeback", "lottery_fees", "multipliers")
# The sections that hold amounts as text, and what reads each.
_READERS: dict[str, Callable[[str], object]] = {
    "rates": amounts.read_rate,
    "rakeback": amounts.percentage,
    "lottery_fees": amounts.percentage,
    "prizes": amounts.prizes,
    "multipliers": amounts.multipliers,
}
_STRICT_ROOMS = ("bovada", "clubgg", "ggpoker", "partypoker", "pokerstars", "unibet")  # about HUDs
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


def _between(least: float, most: float) -> Meta:
    return Meta(ge=least, le=most)


_Percent = Annotated[float, _between(0, 100)]
_CodePage = Annotated[str, Meta(pattern=r"^cp(874|125[0-8])\Z", description="cp874 or cp1250 to cp1258")]
_Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description="a colour such as #16201c")]


@dataclass(frozen=True)
class Profiles:
    profile_hands: Annotated[int, _between(0, 10**6)] = 40
    tight_under: _Percent = 24.0
    slightly_loose_from: _Percent = 28.0
    loose_over: _Percent = 33.0
    passive_under: _Percent = 1.0
    aggressive_over: _Percent = 1.5
    overplay_over: _Percent = 39.0


@dataclass(frozen=True)
class Hud:
    stats: list[str] = field(default_factory=lambda: list(HUD_STATS))
    scope: Literal["history", "session"] = "history"
    layout: Literal["table", "strip", "list"] = "table"
    show: Literal["both", "stats", "odds"] = "both"
    hero_session_only: bool = True
    history_days: Annotated[int, _between(0, 36500)] = 0  # 0 is all of it
    history_same_size: bool = False  # heads-up, short-handed and full tables kept apart
    labels: bool = True
    colour_coding: bool = True
    font: Annotated[str, Meta(pattern=r"^[\w -]{1,60}\Z", description="a font's name")] = "system-ui"
    font_size: Annotated[int, _between(7, 32)] = 12
    text_colour: _Colour = "#f2f4f3"
    background: _Colour = "#16201c"
    opacity: Annotated[int, _between(10, 100)] = 88
    hide_odds: bool = False
    four_colour: bool = True
    numbers_only: list[str] = field(default_factory=lambda: list(_STRICT_ROOMS))
    thin_sample: Annotated[int, _between(0, 1000)] = 10
    idle_minutes: Annotated[float, _between(0.01, 1440)] = 10.0
    mucked_seconds: Annotated[float, _between(0, 120)] = 8.0


@dataclass(frozen=True)
class Settings:
    time_zone: str = ""  # the user's own; empty is the computer's
    day_starts_at: Annotated[int, _between(0, 23)] = 0
    session_gap: Annotated[int, _between(1, 1440)] = 30
    watch_folders: list[str] = field(default_factory=list)
    time_zones: dict[str, str] = field(default_factory=dict)  # by site, for times printed without one
    code_pages: dict[str, _CodePage] = field(default_factory=dict)  # by site, for files that are not Unicode
    heroes: dict[str, list[str]] = field(default_factory=dict)  # by site, where the files do not tell
    currency: str = ""  # the home currency
    rates: dict[str, str] = field(default_factory=dict)  # what a currency, or a club's chip, is worth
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
        return _flat(asdict(self))


# Each setting's type by its dotted key. Where the user names the part after the dot, that is `*`.
_TYPES: dict[str, Any] = {
    **{
        each.name: each.type for each in fields(Settings) if each.default_factory not in (dict, Profiles, Hud)
    },
    **{f"{each.name}.*": get_args(each.type)[1] for each in fields(Settings) if each.default_factory is dict},
    **{f"profiles.{each.name}": each.type for each in fields(Profiles)},
    **{f"hud.{each.name}": each.type for each in fields(Hud)},
}


def load(folder: Path) -> Settings:
    data = config_file.read(folder)
    try:
        found = parse(data)
    except UsageError as error:
        raise _damaged(folder, error) from None
    config_file.keep_spare(folder, data)
    return found


def parse(data: bytes) -> Settings:
    """What a settings file holds. A UsageError says what is wrong with it."""
    return _checked(_stored(data))[0]


def changed(
    folder: Path, changes: Mapping[str, Any], own_stats: Collection[str] = ()
) -> tuple[Settings, dict[str, Any]]:
    """What the settings and their file would hold. Text is converted as needed, and None restores the default."""
    try:
        stored = _stored(config_file.read(folder))
    except UsageError as error:
        raise _damaged(folder, error) from None
    for key, value in changes.items():
        section, _, name = key.partition(".")
        if value is not None:
            stored[f"{section}.{_site(name)}" if name and section in _BY_SITE else key] = _as_meant(
                key, value
            )
        elif gone := [each for each in stored if key in (each, each.partition(".")[0])]:
            stored = {each: stored[each] for each in stored if each not in gone}
        elif key not in ("hud", "profiles") and f"{section}.*" not in _TYPES:
            _type_of(key)
    settings, kept = _checked(stored)
    # An unknown code is refused as it is typed. One that is stored stops nothing, and only has no rate.
    codes = [
        amounts.read_rate(text)[1] for name, text in settings.rates.items() if f"rates.{name}" in changes
    ]
    for code in [*codes, settings.currency] if changes.get("currency") else codes:
        currencies.code(code, settings.rates)
    for name in settings.hud.stats if "hud.stats" in changes else ():
        one_of(name, dict.fromkeys([*HUD_STATS, "afq", *stats(), *own_stats]), "HUD stat")
    return settings, kept


def change(folder: Path, changes: Mapping[str, Any], own_stats: Collection[str] = ()) -> Settings:
    """Set settings by dotted key."""
    import tomli_w

    with config_file.editing(folder):
        settings, kept = changed(folder, changes, own_stats)
        config_file.write(folder, tomli_w.dumps(kept).encode())
    return settings


def mend(folder: Path, text: str) -> None:
    """Put `text` in the place of a file that cannot be read, which is kept beside it."""
    parse(text.encode())
    with config_file.editing(folder):
        with contextlib.suppress(TrackerError):
            load(folder)
            return  # it was mended meanwhile, and may have been changed since
        config_file.set_aside(folder)
        config_file.write(folder, text.encode())


def _damaged(folder: Path, error: UsageError) -> TrackerError:
    return TrackerError(f"{folder / FILE_NAME}: {error} Correct it there, or on the app's Settings page.")


def _stored(data: bytes) -> dict[str, Any]:
    try:
        stored = _flat(tomllib.loads(data.decode("utf-8-sig")))
    except ValueError as error:
        raise UsageError(f"This is not valid TOML in UTF-8: {error}.") from None
    for key, value in stored.items():
        if (section := key.partition(".")[0]) in _READERS and isinstance(value, str):
            try:
                _READERS[section](value)
            except UsageError:
                stored[key] = respelling.plainly(section, value)
    return stored


def _flat(nested: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in nested.items():
        found |= {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
    return found


def _checked(stored: Mapping[str, Any]) -> tuple[Settings, dict[str, Any]]:
    nested: dict[str, Any] = {}
    for key, value in stored.items():
        section, dot, name = key.partition(".")
        converted = _converted(key, value)
        (nested.setdefault(section, {}) if dot else nested)[name if dot else key] = converted
    settings = msgspec.convert(nested, Settings)
    _check_meanings(settings)
    return settings, nested


def _type_of(key: str) -> Any:
    section, _, name = key.partition(".")
    if found := _TYPES.get(key) or (name and _TYPES.get(f"{section}.*")):
        return found
    if name and section in _TYPES:
        raise UsageError(f"{section} has no parts; set it without a dot.")
    raise UsageError(f"Unknown setting {key!r}.{suggestion(key, _TYPES)}")


def _converted(key: str, value: Any) -> Any:
    """msgspec checks the value; text is first read as the list or the number that the setting holds."""
    kind = _type_of(key)
    try:
        return msgspec.convert(_read_as(kind, key, value), kind, strict=False)
    except (msgspec.ValidationError, UsageError):
        raise UsageError(f"{key} must be {_wanted(kind)}, not {value!r}.") from None


def _read_as(kind: Any, key: str, value: Any) -> Any:
    plain = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    if get_origin(plain) is list:
        parts = _items(key, str(value)) if isinstance(value, str | int | Path) else value
        return [text for part in parts if (text := str(part).strip())] if isinstance(parts, list) else parts
    if plain in (int, float) and isinstance(value, str):
        return amounts.number(value.replace("%", ""), key, amounts.COUNT if plain is int else amounts.PERCENT)
    return str(value) if plain is str and isinstance(value, int | float | Decimal) else value


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(get_args(kind))
    if get_origin(kind) is not Annotated:
        return {bool: "true or false", str: "text"}.get(kind, "a list")
    plain, meta = get_args(kind)
    number = "whole number" if plain is int else "number"
    return str(meta.description or f"a {number} from {meta.ge:g} to {meta.le:,.0f}")


def _items(key: str, text: str) -> list[str]:
    """Commas separate them. One in a folder's name is told by what is there, or by what follows it."""
    if key != "watch_folders":
        return text.split(",")
    if os.path.exists(text):  # noqa: PTH110 (it takes any text)
        return [text]
    return re.split(r",\s*(?=[/\\~]|[A-Za-z]:|\.\.?[/\\])", text)


def _as_meant(key: str, value: Any) -> Any:
    """A zone in any case, a code page by any name, and a currency by its name or sign."""
    section = key.partition(".")[0]
    if not isinstance(value, str) or not value.strip():
        return value
    if section in ("time_zone", "time_zones"):
        known = {name.lower(): name for name in available_timezones()}
        cities = {
            name.rpartition("/")[2]: zone for name, zone in sorted(known.items(), reverse=True) if "/" in name
        }
        typed = value.strip().lower().replace(" ", "_")
        return known.get(typed) or (cities.get(typed) if not times.zone(value) else None) or value
    if section == "code_pages":
        with contextlib.suppress(LookupError, ValueError):
            return codecs.lookup(value).name
    return (currencies.named(value) or value.strip().upper()) if section == "currency" else value


def _site(typed: str) -> str:
    from parsers.splitting import formats

    return one_of(typed, sorted({format.site for format in formats().values()}), "site")


def _check_meanings(settings: Settings) -> None:
    """What a type cannot say."""
    if settings.time_zone and settings.time_zone != settings.zone_name:
        raise UsageError(
            f"{settings.time_zone!r} is not a time zone. Use a name such as Europe/Paris or UTC."
        )
    for zone in settings.time_zones.values():
        if times.zone(zone) is None:
            raise UsageError(f"{zone!r} is not a time zone. Use a name such as Europe/Paris, UTC or UTC+2.")
    for section, read in _READERS.items():
        for text in getattr(settings, section).values():
            read(text)
    if settings.currency and not re.fullmatch("[A-Za-z]{3,4}", settings.currency):
        currencies.code(settings.currency)
    for key in settings.prizes:
        if not re.search(r"\d", key) and key not in ("sit_and_go", "multi_table", "knockout", "satellite"):
            raise UsageError(
                f"Prizes are for a tournament's number, or sit_and_go, multi_table, knockout or satellite; not {key!r}."
            )
    p = settings.profiles
    if not (p.tight_under <= p.slightly_loose_from <= p.loose_over and p.passive_under <= p.aggressive_over):
        raise UsageError(
            "The profile thresholds must rise: tight, slightly loose, loose; passive, aggressive."
        )
