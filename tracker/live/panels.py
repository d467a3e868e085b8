"""What a seat's panel says, as plain text with tones. The page and the overlay only draw it."""

from functools import cache
from typing import NamedTuple

from reports import wording
from tracker import definitions, profiles
from tracker.live.counters import Counts
from tracker.selection.one_hand import Row
from tracker.settings import Settings

# Stats that share one label, in the order of the panel's lines.
_LINES = (
    (("VP/PF", "vpip", "pfr"), ("AF", "af")),
    (("3B/F", "three_bet_plus", "fold_to_three_bet"), ("St/F", "steal", "fold_to_steal")),
    (("CB/F", "cbet", "fold_to_cbet"), ("SD/W", "wtsd", "won_showdown")),
    (("Net", "net"), ("M", "m")),
)
_OWN_LABELS = {"hands": "Hands", "af": "AF", "afq": "AFq", "net": "Net", "m": "M and its zone"}
_ZONE_TONES = {"green": "good", "yellow": "plain", "orange": "bad", "red": "bad", "dead": "bad"}


class Figure(NamedTuple):
    text: str
    tone: str = "plain"
    thin: bool = False


class Group(NamedTuple):
    label: str  # empty when labels are off
    figures: list[Figure]  # shown with slashes between


@cache
def stat_labels() -> dict[str, str]:
    """Everything that a panel can show."""
    return _OWN_LABELS | {name: stat.label for name, stat in definitions.stats().items()}


def lines(counts: Counts, player: Row, settings: Settings, numbers_only: bool) -> list[list[Group]]:
    options, labels = settings.hud, stat_labels()
    wanted = [name for name in options.stats if name != "hands" and (name != "m" or player["m"] is not None)]
    wanted = [name for name in wanted if name in labels or name in counts]  # one of the user's may have gone
    placed = {name for line in _LINES for _, *names in line for name in names}
    extra = [(labels.get(name, name), name) for name in wanted if name not in placed]
    found, across = [], 1 if options.labels else 2  # two labels would not fit on a line
    for line in (*_LINES, *(extra[at : at + across] for at in range(0, len(extra), across))):
        groups = []
        for label, *names in line:
            if shown := [name for name in names if name in wanted]:
                figures = [_figure(name, counts, player, settings, numbers_only) for name in shown]
                figures = [
                    f if options.colour_coding and not numbers_only else f._replace(tone="plain")
                    for f in figures
                ]
                groups.append(
                    Group((label if shown == names else labels[shown[0]]) * options.labels, figures)
                )
        found += [groups] if groups else []
    return found


def _fraction(name: str, counts: Counts) -> tuple[int, int]:
    if name in ("af", "afq"):
        others = (
            counts["calls"] if name == "af" else counts["bets_raises"] + counts["calls"] + counts["folds"]
        )
        return counts["bets_raises"], others
    return counts[name], counts[f"{name}_chances"]


def _value(name: str, counts: Counts) -> float | None:
    taken, chances = _fraction(name, counts)
    percent = 100 * taken / chances if chances else None
    return counts["af"] if name == "af" else percent


def _is_thin(name: str, counts: Counts, settings: Settings) -> bool:
    taken, chances = _fraction(name, counts)
    return chances + taken * (name == "af") < settings.hud.thin_sample


def _figure(name: str, counts: Counts, player: Row, settings: Settings, numbers_only: bool) -> Figure:
    if name == "net":
        net = counts["net"]
        tone = "good" if net > 0 else "bad"
        return Figure(wording.money(net, player["currency"], signed=True), tone if net else "plain")
    if name == "m":
        zone = "" if numbers_only else f" {player['m_zone']}"
        return Figure(f"{player['m']:.1f}{zone}", _ZONE_TONES[player["m_zone"]])
    value = _value(name, counts)
    thin = _is_thin(name, counts, settings)
    verdict = profiles.verdict(name, value, settings.profiles)
    return Figure(wording.number(value, int(name == "af")) or "-", verdict.tone if verdict else "plain", thin)


def detail(counts: Counts, settings: Settings, numbers_only: bool) -> list[tuple[str, str, str]]:
    """For hovering: each stat's label, value and fraction."""
    labels, rows = stat_labels(), []
    counted = [key.removesuffix("_chances") for key in counts if key.endswith("_chances")]
    for name in (*counted, "af", "afq"):
        value = _value(name, counts)
        unjudged = numbers_only or _is_thin(name, counts, settings)
        verdict = None if unjudged else profiles.verdict(name, value, settings.profiles)
        text = wording.number(value, 2) if name == "af" else wording.percent(value, 0)
        rows.append(
            (
                labels.get(name, name) + (f" ({verdict.word})" if verdict else ""),
                text,
                "{:,}/{:,}".format(*_fraction(name, counts)),
            )
        )
    return rows
