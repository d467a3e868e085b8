"""An icon for each profile: a white drawing on a disc whose colour tells how loose the player is."""

from markupsafe import Markup

_UNSURE, _TIGHT, _NEUTRAL, _SLIGHTLY_LOOSE, _LOOSE = "#77817d", "#00805e", "#1f6fae", "#a86f00", "#c24e00"
_DRAWINGS = {
    "Not sure yet": (_UNSURE, "M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17.2v.1"),
    "Calling Station": (
        _SLIGHTLY_LOOSE,
        "M7 7h2.5l1 3-1.5 1.2a8 8 0 0 0 3.8 3.8l1.2-1.5 3 1v2.5c-5 .5-10.5-5-10-10z",
    ),
    "Gambler": (_SLIGHTLY_LOOSE, "M6.5 6.5h11v11h-11zM9.3 9.3v.1M12 12v.1M14.7 14.7v.1"),
    "Slightly Loose Neutral": (
        _SLIGHTLY_LOOSE,
        "M8 14.5a2.3 2.3 0 0 1 0-4.6 2.6 2.6 0 0 1 4-1.4 2.6 2.6 0 0 1 3.5 2.5 2 2 0 0 1-1 3.5zM9.5 "
        "14.5v3M13.5 14.5v3M16 9.5l2.5 1.5",
    ),
    "Slightly Loose Aggressive Solid": (
        _SLIGHTLY_LOOSE,
        "M6.5 6.5l3.5 2.5h4l3.5-2.5v6.5l-5.5 5-5.5-5zM9.8 12.3v.1M14.2 12.3v.1",
    ),
    "Fishy": (_LOOSE, "M5 12c3-5 7.5-4.5 10.5 0-3 4.5-7.5 5-10.5 0zM15.5 12l3.5-3v6zM8.5 11.5v.1"),
    "Loose Aggressive": (
        _LOOSE,
        "M12 5c.5 3 4.5 5 4.5 9a4.5 4.5 0 0 1-9 0c0-1.5.7-2.5 1.5-3.5l1.5 1.5c.5-2 0-5 1.5-7z",
    ),
    "Neutral Aggressive Overplay": (
        _NEUTRAL,
        "M15.5 13.5a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM14 10l2.5-2.5M16.5 5v.1M19 7.5v.1",
    ),
    "Neutral Aggressive Solid": (
        _NEUTRAL,
        "M18.5 12a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM12 12v.1",
    ),
    "Neutral Passive": (
        _NEUTRAL,
        "M5.5 14a5 5.5 0 0 1 10 0zM8 14v2.5M13 14v2.5M15.5 14h2a1.5 1.5 0 1 0-1-2.5",
    ),
    "Good Player": (
        _TIGHT,
        "M7.5 14c1-4.5 4-7.5 8-8-1.5 3-1 5.5.5 8M5 16.5q1.75-1.5 3.5 0t3.5 0 3.5 0 3.5 0",
    ),
    "Tight Aggressive Overplay": (_TIGHT, "M13.5 5l-6 8h4l-1 6 6-8h-4z"),
    "Tight Neutral": (_TIGHT, "M7.5 11h9v6.5h-9zM9.3 11v-2a2.7 2.7 0 0 1 5.4 0v2M12 13.7v1"),
    "Rock": (_TIGHT, "M5.5 16.5l1.5-6 4-3.5 5 2 2.5 7.5zM11 7l1 5 4-3M12 12l-2 4.5"),
    "Tight Passive Overplay": (
        _TIGHT,
        "M13.5 7a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0zM12 8.5v10M9.5 11h5M6.5 13.5a5.5 5 0 0 0 11 0",
    ),
}
PROFILES = tuple(_DRAWINGS)
# For terminals, in all of which each is two cells wide.
EMOJI = {
    "Not sure yet": "❔",
    "Calling Station": "📞",
    "Gambler": "🎲",
    "Slightly Loose Neutral": "🐑",
    "Slightly Loose Aggressive Solid": "🦊",
    "Fishy": "🐟",
    "Loose Aggressive": "🔥",
    "Neutral Aggressive Overplay": "💣",
    "Neutral Aggressive Solid": "🎯",
    "Neutral Passive": "🐢",
    "Good Player": "🦈",
    "Tight Aggressive Overplay": "⚡",
    "Tight Neutral": "🔒",
    "Rock": "🗿",
    "Tight Passive Overplay": "⚓",
}


def icon(profile: str) -> Markup:
    colour, path = _DRAWINGS[profile]
    return Markup(
        '<svg class="icon" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" role="img">'
        "<title>{}</title>"
        '<circle cx="12" cy="12" r="12" fill="{}"/><path d="{}" fill="none" stroke="#fff" stroke-width="1.6" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    ).format(profile, colour, path)
