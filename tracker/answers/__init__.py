"""Every feature: a function from a population to an answer. A new one is a module here, and a line below.

Its line gives it a command, a method of `Database`, and a page if it names one. Modules load only when asked for.
"""

from tracker.answers.feature import Feature, Scopes

_EACH, _LEAD = Scopes.EACH, Scopes.LEAD

_TABLE = (
    Feature("home.home", page="/", title="Home", scopes=_LEAD),
    Feature("report.report", page="/player"),
    Feature(
        "sessions.sessions",
        "Results",
        "List sessions, the latest first.",
        "--since 7d",
        "/sessions",
        is_paged=True,
    ),
    Feature("report.session", page="/sessions/{session}"),
    Feature("hands.hands", "Results", "List hands.", "--cards QQ+ --sort lost", "/hands", is_paged=True),
    Feature("hands.mucked", "Results", "List cards that were mucked at showdown.", "--session last"),
    Feature("replay.replay", page="/replay/{hand_id}"),
    Feature(
        "tournaments.tournaments",
        "Results",
        "Tournament results, ROI and EV ROI.",
        "--totals",
        "/tournaments",
        is_paged=True,
    ),
    Feature("tournament.tournament", page="/tournament"),
    Feature("games.scopes", "Results", "List the games that are judged apart.", ""),
    Feature(
        "review.review",
        "Coach",
        "Which decisions cost money?",
        "--session last",
        "/review",
        page_leads=True,
        rows=10,
        is_paged=True,
        takes_forms=True,
    ),
    Feature("leaks.leaks", "Coach", "Which habits cost most?", "--since 2025-09", "/leaks", scopes=_EACH),
    Feature(
        "progress.progress",
        "Coach",
        "Is a habit mending? Week by week.",
        "--facing raise --action call",
        "/progress",
        scopes=_LEAD,
        takes_forms=True,
    ),
    Feature(
        "drill.drill",
        "Coach",
        "Practise a kind of spot on fresh hands.",
        "--facing raise",
        "/drill",
        scopes=_LEAD,
        takes_forms=True,
    ),
    Feature(
        "charts.ranges",
        "Coach",
        "Your starting hands beside strong play.",
        "--position BB --facing raise",
        "/ranges",
        "Charts",
        _LEAD,
        takes_forms=True,
    ),
    Feature(
        "calibration.calibration",
        "Coach",
        "Check the values against your results.",
        "",
        "/calibration",
        "Check the coach",
        _LEAD,
    ),
    Feature(
        "spots.spots",
        "Study",
        "How often each action is taken in a spot.",
        "--street flop --facing bet --by made",
        scopes=_EACH,
    ),
    Feature("tree.study", page="/study"),
    Feature("stats.stats", "Players", "Stats and profiles, with their samples.", "--by position"),
    Feature("opponents.opponents", "Players", "Who is weak?", "--session last"),
    Feature(
        "opponents.outliers",
        "Players",
        "Who does something more than their pool?",
        "fold_to_cbet_turn",
        scopes=_LEAD,
    ),
    Feature("opponents.players", page="/players", is_paged=True),
    Feature("bankroll.bankroll", "Money", "Is the bankroll enough?", "--bankroll 3000bb", "/bankroll"),
    Feature("money.money", "Money", "Winnings, rake, deposits and the balance.", "--in EUR", "/money"),
    Feature("money.rake", "Money", "Rake, and the win rate before and after it.", "--by position"),
)
FEATURES = {feature.name: feature for feature in _TABLE}
