"""Each stat is taken, passed up and without a chance, in hands worked out by reading them."""

import duckdb
import pytest

import tracker
from parsers.game.chips import UNIT
from parsers.game.events import TABLE, Conventions, Event, RawHand, Verb
from parsers.game.hand import Seat
from parsers.game.ledger import settle
from tracker import definitions
from tracker.importing.deriving import raw_tables_of
from tracker.store import facts

SEATS = ("SB", "BB", "LJ", "HJ", "CO", "BTN")
STEAL, OPEN = "LJ f, HJ f, CO f, BTN 6, SB f", "LJ 6, HJ f, CO f, BTN c, SB f, BB c"
# A decision is a seat and f (fold), c (check or call) or a street total. Streets are parted by "/".
HANDS = {
    "walk": "LJ f, HJ f, CO f, BTN f, SB f",
    "steal works": f"{STEAL}, BB f",
    "steal re-raised": f"{STEAL}, BB 18, BTN f",
    "raising war": f"{STEAL}, BB 18, BTN 40, BB 90, BTN f",
    "4-bet called": f"{STEAL}, BB 18, BTN 40, BB c / BB 20, BTN f",
    "cold 4-bet": "LJ 6, HJ 18, CO 40, BTN f, SB f, BB f, LJ f, HJ f",
    "limps": "LJ c, HJ c, CO 10, BTN f, SB f, BB f, LJ f, HJ 30, CO f",
    "squeeze": "LJ 6, HJ c, CO 24, BTN f, SB f, BB f, LJ f, HJ f",
    "squeeze called": "LJ 6, HJ c, CO 24, BTN f, SB f, BB f, LJ c, HJ f / LJ c, CO 20, LJ f",
    "three barrels": f"{STEAL}, BB c / BB c, BTN 6, BB c / BB c, BTN 12, BB c / BB c, BTN 30, BB f",
    "called down": f"{STEAL}, BB c / BB c, BTN 6, BB c / BB c, BTN 12, BB c / BB c, BTN 30, BB c",
    "two barrels": f"{STEAL}, BB c / BB c, BTN 6, BB c / BB c, BTN 12, BB c / BB c, BTN c",
    "folds the turn": f"{STEAL}, BB c / BB c, BTN 6, BB c / BB c, BTN 12, BB f",
    "gives up": f"{STEAL}, BB c / BB c, BTN 6, BB c / BB c, BTN c / BB 10, BTN f",
    "check-raise": f"{STEAL}, BB c / BB c, BTN 6, BB 18, BTN f",
    "check-raises": f"{STEAL}, BB c / BB c, BTN 4, BB 8, BTN c / BB c, BTN 4, BB 8, BTN c / "
    "BB c, BTN 4, BB 8, BTN f",
    "delayed": f"{STEAL}, BB c / BB c, BTN c / BB c, BTN 8, BB f",
    "checked down": f"{STEAL}, BB c / BB c, BTN c / BB c, BTN c / BB c, BTN c",
    "float": f"{OPEN} / BB c, LJ c, BTN 10, BB f, LJ f",
    "no float": f"{OPEN} / BB c, LJ c, BTN c / BB 10, LJ f, BTN f",
    "raised c-bet": f"{OPEN} / BB c, LJ 10, BTN 30, BB f, LJ f",
    "all-in": f"{STEAL}, BB 200, BTN c / / /",
    "short shove": "LJ f, HJ f, CO f, BTN 20, SB f, BB 200 / / /",
    "straddle": "LJ s, HJ f, CO f, BTN c, SB f, BB f, LJ c / LJ 4, BTN f",
}
# For each stat: where it was taken, where passed up, then where there was no chance.
CASES = {
    "vpip": ("limps LJ", "straddle LJ", "walk BB"),
    "pfr": ("steal works BTN", "limps LJ", "walk BB"),
    "three_bet_plus": ("cold 4-bet CO", "steal works BB", "steal works BTN", "all-in BTN"),
    "three_bet": ("steal re-raised BB", "steal works BB", "cold 4-bet CO", "straddle BTN"),
    "fold_to_three_bet": ("steal re-raised BTN", "raising war BTN", "cold 4-bet LJ", "squeeze HJ"),
    "steal": ("steal works BTN", "steal works CO", "float LJ", "limps CO"),
    "fold_to_steal": ("steal works BB", "three barrels BB", "float SB", "limps BB"),
    "call_steal": ("three barrels BB", "steal works BB", "float BB"),
    "three_bet_steal": ("steal re-raised BB", "three barrels BB", "cold 4-bet HJ", "short shove BB"),
    "raise_first_in": ("float LJ", "limps LJ", "limps CO"),
    "open_limp": ("limps LJ", "float LJ", "limps HJ"),
    "isolate": ("limps CO", "limps HJ", "limps LJ"),
    "limp_fold": ("limps LJ", "limps HJ", "squeeze HJ"),
    "limp_raise": ("limps HJ", "limps LJ", "raising war BTN"),
    "cold_call": ("float BTN", "float HJ", "float BB", "limps LJ"),
    "squeeze": ("squeeze CO", "float BB", "cold 4-bet HJ"),
    "fold_to_squeeze": ("squeeze LJ", "squeeze called LJ", "steal re-raised BTN"),
    "four_bet": ("raising war BTN", "steal re-raised BTN", "steal re-raised BB"),
    "fold_to_four_bet": ("cold 4-bet HJ", "4-bet called BB", "cold 4-bet LJ"),
    "five_bet": ("raising war BB", "4-bet called BB", "raising war BTN"),
    "cbet": ("three barrels BTN", "delayed BTN", "4-bet called BTN", "all-in BB", "straddle LJ"),
    "fold_to_cbet": ("squeeze called LJ", "three barrels BB", "raised c-bet BB", "float BB"),
    "cbet_turn": ("three barrels BTN", "gives up BTN", "delayed BTN", "check-raises BTN"),
    "fold_to_cbet_turn": ("folds the turn BB", "three barrels BB", "delayed BB"),
    "cbet_river": ("three barrels BTN", "two barrels BTN", "check-raises BTN"),
    "fold_to_cbet_river": ("three barrels BB", "called down BB", "gives up BTN"),
    "delayed_cbet": ("delayed BTN", "checked down BTN", "three barrels BTN", "no float LJ"),
    "raise_cbet": ("check-raise BB", "three barrels BB", "raised c-bet BB"),
    "fold_to_cbet_raise": ("check-raise BTN", "check-raises BTN", "raised c-bet BB"),
    "donk_bet": ("4-bet called BB", "three barrels BB", "float BTN", "straddle LJ"),
    "float_bet": ("float BTN", "no float BTN", "raised c-bet BTN"),
    "probe": ("gives up BB", "delayed BB", "three barrels BB"),
    "check_raise_flop": ("check-raise BB", "three barrels BB", "raised c-bet BTN"),
    "check_raise_turn": ("check-raises BB", "three barrels BB", "gives up BB"),
    "check_raise_river": ("check-raises BB", "three barrels BB", "gives up BTN"),
    "fold_to_bet_flop": ("float LJ", "three barrels BB", "check-raise BTN"),
    "fold_to_bet_turn": ("delayed BB", "three barrels BB", "gives up BB"),
    "fold_to_bet_river": ("gives up BTN", "called down BB", "two barrels BB"),
    "wtsd": ("all-in BB", "three barrels BTN", "steal works BTN"),
    "won_showdown": ("called down BB", "called down BTN", "three barrels BTN"),
    "wwsf": ("three barrels BTN", "three barrels BB", "steal works BTN"),
}


def played(name, script):
    """At 1/2 with stacks of 200, or 20 for a short button. The first player left in wins."""
    seats = [Seat(n, position, 200 * UNIT) for n, position in enumerate(SEATS, 1)]
    if name.startswith("short"):
        seats[-1] = seats[-1]._replace(stack=20 * UNIT)
    events = [(0, Event(Verb.SMALL_BLIND, UNIT)), (1, Event(Verb.BIG_BLIND, 2 * UNIT))]
    put_in, bets, live = [0] * 6, [1, 2, 0, 0, 0, 0], list(range(6))
    deals = (
        None,
        Event(Verb.FLOP, cards="Kd7s2c"),
        Event(Verb.TURN, cards="9h"),
        Event(Verb.RIVER, cards="3d"),
    )
    for deal, street in zip(deals, script.split("/"), strict=False):
        events += [(TABLE, deal)] * bool(deal)
        for position, move in (decision.split() for decision in street.split(",") if decision.strip()):
            seat = SEATS.index(position)
            if move == "f":
                live.remove(seat)
            bets[seat] = {"f": bets[seat], "c": max(bets), "s": 4}[move] if move in "fcs" else int(move)
            verb = {"f": Verb.FOLD, "c": Verb.MATCH, "s": Verb.STRADDLE}.get(move, Verb.TOTAL)
            events.append((seat, Event(verb, 0 if move in "fc" else bets[seat] * UNIT)))
        put_in, bets = [a + b for a, b in zip(put_in, bets, strict=True)], [0] * 6
    *_, second, top = sorted(put_in)
    events.append((live[0], Event(Verb.WIN, (sum(put_in) - top + second) * UNIT)))
    return settle(
        RawHand("test", name, "holdem", "nl", Conventions(), "USD", button=6, seats=seats, events=events)
    )


@pytest.fixture(scope="module")
def tables():
    return facts.derive(
        raw_tables_of([played(name, script) for name, script in HANDS.items()], [""] * len(HANDS))
    )


@pytest.fixture(scope="module")
def rows(tables):
    return {f"{row['hand_id']} {row['player']}": row for row in tables["player_hands"].to_pylist()}


@pytest.fixture(scope="module")
def decisions(tables):
    db = duckdb.connect()
    db.execute("CREATE SCHEMA stored; USE stored")
    for name in ("actions", "hands"):
        db.from_arrow(tables[name]).create(name)
    query = f"SELECT d.*, hand_id FROM ({definitions.sql('views/decisions')}) d JOIN hands USING (hand_key)"
    return {f"{row['hand_id']} {row['player']} {row['line']}": row for row in db.sql(query).pl().to_dicts()}


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        (
            "steal works BTN r",
            {
                "facing": "unopened",
                "size": 4 / 5,
                "spr": None,
                "board": "",
                "in_position": True,
                "history": "fff",
            },
        ),
        (
            "steal works CO f",
            {"in_position": False, "players_left": 4, "effective_stack_bb": 100, "aggressor": None},
        ),
        ("steal works BTN r", {"put_in_before": 0, "to_bb": 3}),
        ("raising war BB rr", {"put_in_before": 18, "to_bb": 45}),
        ("three barrels BTN r/b/b", {"put_in_before": 12, "to_bb": 6}),
        ("limps CO r", {"facing": "limp", "callers": 2, "nth": 1}),
        (
            "raising war BB rr",
            {"facing": "4-bet", "aggressor_position": "BTN", "faced_size": 22 / 37, "own_raise": 2},
        ),
        (
            "check-raise BTN r/bf",
            {
                "facing": "raise",
                "faced_size": 12 / 25,
                "board": "Kd7s2c",
                "spr": round(194 / 13, 3),
                "pot_type": "raised",
            },
        ),
        ("float LJ r/x", {"facing": "none", "in_position": False, "initiative": "own", "made": None}),
        ("short shove BB c", {"action": "call", "size": None, "effective_stack_bb": 10, "can_raise": False}),
    ],
)
def test_a_decision_holds_what_was_true_before_it(decisions, where, wanted):
    assert {column: decisions[where][column] for column in wanted} == pytest.approx(wanted)


def test_a_derivation_that_fails_leaves_nothing_in_the_way_of_the_next():
    raw = raw_tables_of([played("walk", HANDS["walk"])], [""])
    with pytest.raises(duckdb.CatalogException):
        facts.derive({"raw_hands": raw["raw_hands"]})
    assert len(facts.derive(raw)["player_hands"]) == len(SEATS)


def test_effective_stack_counts_only_opponents_still_in(rows):
    assert [rows[f"short shove {seat}"]["effective_stack_bb"] for seat in ("SB", "BB")] == [100, 10]


@pytest.mark.parametrize("stat", definitions.stats())
def test_taken_passed_up_and_no_chance(rows, stat):
    assert [rows[where][stat] for where in CASES[stat]] == [True, False, *[None] * (len(CASES[stat]) - 2)]


def test_a_raise_that_nobody_can_answer_is_a_call(rows):
    found = [
        rows["short shove BB"][column] for column in ("vpip", "pfr", "three_bet", "call_steal", "pot_type")
    ]
    assert found == [True, False, None, True, "raised"]


@pytest.mark.parametrize(
    ("flop", "is_dry"),
    [("Kc7d2h", True), ("JcTd2h", False), ("AcQd8h", False), ("AcKd7h", True), ("Kc7c2h", False)],
)
def test_a_dry_flop_allows_no_eight_out_draw(scenarios, flop, is_dry):
    assert scenarios.sql(f"SELECT 'dry' IN flop_textures('{flop}')").item() is is_dry


def test_counts_for_aggression(rows):
    assert [rows["check-raises BTN"][column] for column in ("bets_raises", "calls", "folds")] == [3, 2, 1]


def test_pot_types_and_position_groups(rows):
    kinds = [
        rows[f"{name} BB"]["pot_type"]
        for name in ("walk", "straddle", "steal works", "squeeze", "raising war")
    ]
    assert kinds == ["walk", "limped", "raised", "3-bet", "4-bet"]
    assert [rows[f"walk {seat}"]["position_group"] for seat in SEATS] == ["early"] * 2 + ["middle"] * 2 + [
        "late"
    ] * 2


def test_a_bet_faced_is_sized_only_in_heads_up_pots(rows):
    assert (rows["three barrels BB"]["flop_bet_faced"], rows["three barrels BB"]["flop_pot_faced"]) == (
        round(6 / 13, 3),
        19,
    )
    assert rows["float LJ"]["flop_bet_faced"] is None


@pytest.mark.parametrize(
    ("hands", "vpip", "af", "wtsd", "profile"),
    [
        (40, 20, 2, 30, "Not sure yet"),
        (41, 20, None, 30, "Not sure yet"),
        (41, 20, 2, None, "Not sure yet"),
        (41, 28, 0.99, 50, "Calling Station"),
        (41, 33, 1.01, 39.1, "Gambler"),
        (41, 30, 1, 50, "Slightly Loose Neutral"),
        (41, 30, 1.5, 39, "Slightly Loose Neutral"),
        (41, 30, 1.6, 39, "Slightly Loose Aggressive Solid"),
        (41, 33.1, 1.5, None, "Fishy"),
        (41, 50, float("inf"), 20, "Loose Aggressive"),
        (41, 24, 2, 40, "Neutral Aggressive Overplay"),
        (41, 27.9, 2, 39, "Neutral Aggressive Solid"),
        (41, 25, 1.5, 50, "Neutral Passive"),
        (41, 23.9, 2, 39, "Good Player"),
        (41, 20, 2, 40, "Tight Aggressive Overplay"),
        (41, 20, 1, 50, "Tight Neutral"),
        (41, 20, 0.5, 39, "Rock"),
        (41, 20, 0.5, 40, "Tight Passive Overplay"),
    ],
)
def test_profiles(scenarios, hands, vpip, af, wtsd, profile):
    query = "SELECT profile_of($1, $2::DOUBLE, $3::DOUBLE, $4::DOUBLE, thresholds) FROM thresholds"
    assert scenarios.connection.execute(query, [hands, vpip, af, wtsd]).fetchone() == (profile,)


def test_every_profile_has_icons_of_its_own():
    from reports import icons

    assert len({str(icons.icon(p)).partition("<path")[2] for p in icons.PROFILES}) == 15
    assert all(f"'{name}'" in definitions.sql("views/macros") for name in icons.PROFILES)


def test_thresholds_are_settings(demo_copy):
    demo_copy.configure({"profiles.profile_hands": 10**5})
    assert set(tracker.open(demo_copy.path).stats(everyone=True)["profile"]) == {"Not sure yet"}
