"""Hands written as Open Hand Histories and in PokerStars' layout."""

import json
import re
from decimal import Decimal

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand
from parsers.sites import own_exports
from tests.parsers.helpers import SAMPLES, SCENARIO_FILES, nets, only_hand, read_file
from tests.parsers.sites.test_phh import phh
from tests.parsers.sites.test_pokerstars import ALL_IN, BLINDS, CASH, RUN_OUT, WALK, hand
from tests.parsers.sites.test_winamax import hand as at_winamax
from tests.tracker.exports.pokerkit_reader import nets_before_rake
from tracker.upkeep.ohh_writing import as_ohh
from tracker.upkeep.pokerstars_writing import as_pokerstars
from tracker.upkeep.retelling import Tournament

BET_ONLINE = """BetOnline Poker Game #1: Hold'em No Limit ($0.50/1.00) - 2025/07/01 14:01:00 Eastern Daylight Time
Table 'Larch' 6-Max, Seat #3 is the button
Seat 1: Ann (50.00 in chips) - Small Blind
Seat 2: Bob (50.00 in chips) - Big Blind
Seat 3: Cy (50.00 in chips) - The button
Ann: posts small blind 0.50
Bob: posts big blind 1.00
*** HOLE CARDS ***
"""
STEAL = "Ann: raises to $10; Bob: folds; Cy: folds; Ann collected ${0} from pot; Total pot ${0} | Rake $0"
SHOWN = f"{ALL_IN}; {RUN_OUT}; Bob: shows [Js Jd]; Cy: shows [As Ad]"
KNOCKOUT = "Tournament #9, $5+$4+$1 USD Hold'em No Limit - Level I (1/2)"
ODD_HANDS = {
    "both blinds": hand(f"{BLINDS}; Cy: posts small & big blinds $3; Cy: checks; {STEAL.format(7)}"),
    "dead blind": hand(f"{BLINDS}; Cy: posts small blind $1; Cy: calls $2; {STEAL.format(7)}"),
    **{
        f"live small blind, {name}": at_winamax(
            f"Cy posts small blind 1 out of position; {played}; Ann folds; Bo b raises {20 - level} to 20; Cy folds; "
            f"Bo b collected {21 + level} from pot; Total pot {21 + level} | No rake",
        ).replace("(9000, 5€ bounty)", "(9000)")
        for name, played, level in [
            ("raised", "Cy raises 4 to 6", 6),
            ("with the big one", "Cy posts big blind 2 out of position; Cy raises 4 to 6", 6),
            ("called", "Cy calls 1", 2),
        ]
    },
    "straddle": hand(f"{BLINDS}; Cy: posts straddle $4; {STEAL.format(10)}"),
    "whole blind returned": hand(
        WALK.replace("($1)", "($2)").replace("collected $2", "collected $1").replace("pot $2", "pot $1")
    ),
    "short deck": hand(
        "Ann: posts the ante $2; Bob: posts the ante $2; Cy: posts the ante $2; Cy: posts button blind $2; "
        "Ann: folds; Bob: folds; Cy collected $8 from pot; Total pot $8 | Rake $0",
        "6+ Hold'em No Limit (Button Blind $2 - Ante $2 USD)",
    ),
    "house money": hand(f"Cash Drop to Pot : total $5; {BLINDS}; Cy: calls $2; {STEAL.format(11)}"),
    "play money": hand(WALK, CASH.replace(" USD", "")).replace("$", ""),
    "cash-out": hand(
        f"{SHOWN}; Cy cashed out the hand for $80.50; Total pot $101 | Rake $0; Seat 3: Cy showed [As Ad] and won ($101)"
    ),
    "insurance": hand(
        f"{SHOWN}; Cy collected $101 from pot; Bob: Pays Cashout Risk ($3); Total pot $101 | Rake $0"
    ),
    "cap": hand(
        f"{SHOWN}; Cy collected $101 from pot; Total pot $101 | Rake $0".replace(
            "calls $48", "calls $48 and has reached the cap"
        ),
        "Hold'em No Limit ($1/$2 - $50 Cap - USD)",
    ),
    "disconnected": hand(
        f"{BLINDS}; Cy: calls $2 and has reached the cap; Ann: raises $4 to $6; Bob: calls $4; {RUN_OUT}; "
        "Cy collected $6 from main pot; Ann collected $8 from side pot; Total pot $14 | Rake $0"
    ),
    "knockout": hand(
        f"{SHOWN}; Bob collected 101 from pot; Total pot 101 | Rake 0".replace("$", "")
        .replace("Dealt to Cy [As Ad]", "Dealt to Bob [Js Jd]")
        .replace("[As Ad]", "[2s 3d]")
        .replace("; Total", "; Bob wins the $4 bounty for eliminating Cy; Total"),
        KNOCKOUT,
    ).replace("($", "("),
    "silent fold": BET_ONLINE
    + "Cy: calls 1.00\nAnn: raises 4.50 to 5.00\nBob: folds\nUncalled bet (4.00) returned to Ann\n"
    "*** SUMMARY ***\nTotal pot 3.00 | Rake 0.00\nSeat 1: Ann collected (3.00)\n",
    "no board": BET_ONLINE + "Cy: raises 50.00 to 50.00\nAnn: folds\nBob: calls 49.00\n"
    "*** SUMMARY ***\nTotal pot 100.50 | Rake 0.00\nSeat 3: Cy collected (100.50)\n",
    "unknown stacks": phh(stacks=[float("inf")] * 3),
    "no-break space": phh(players=["A\xa0B", "Bob", "Cy"]).replace("'A\\xa0B'", '"A\\u00a0B"'),
    "entrant numbers": phh(seats=[468, 94, 891]),
    "names with lines": phh(players=["A\nSeat 9: B (5 in chips)", " Bob", ""]),
}
SAMPLE_FILES = [*SCENARIO_FILES, *SAMPLES.glob("pokernow/[!s]*"), *SAMPLES.glob("*/spanish_*")]
WRITERS = pytest.mark.parametrize("write", [as_ohh, as_pokerstars])


@pytest.fixture(scope="module")
def samples():
    return [found for path in SAMPLE_FILES for found in read_file(path) if isinstance(found, Hand)]


def facts(found):
    """By seat, since the order in which players are listed is no fact."""
    seats = [player.seat for player in found.players]
    return found._replace(
        players=sorted(found.players),
        actions=[action._replace(player=seats[action.player]) for action in found.actions],
        pots=[(pot.size, {seats[player] for player in pot.contenders}) for pot in found.pots],
        dead_blinds=dict(zip(seats, found.dead_blinds, strict=False)),
        entry=found.entry and found.entry._replace(format=None, speed=None),
        payments=None,
    )._asdict()


def ohh(name, tournament=None):
    return json.loads(as_ohh(only_hand(ODD_HANDS[name]), tournament))["ohh"]


def preflop(found):
    return [
        (a.get("player_id"), a["action"], a["amount"]) for a in found["rounds"][0]["actions"] if "amount" in a
    ]


@WRITERS
def test_every_rooms_hands_are_read_back_the_same(samples, write):
    assert len({found.site for found in samples}) > 12
    for found in samples:
        assert facts(only_hand(write(found))) == facts(found)


@WRITERS
@pytest.mark.parametrize("name", ODD_HANDS)
def test_so_is_what_the_format_cannot_say(write, name):
    found = only_hand(ODD_HANDS[name])
    assert facts(only_hand(write(found))) == facts(found)


@WRITERS
def test_the_money_is_right_for_readers_that_pass_over_our_extras(samples, write):
    ours = rf'(?m),"{own_exports.KEY}":.*(?=}}}}$)|^{re.escape(own_exports.CHAT)}.*\n'
    for found in samples:
        plain = re.sub(ours, "", write(found))
        assert own_exports.KEY not in plain
        assert nets(only_hand(plain)) == nets(found)


def test_pokerkit_plays_each_rooms_hands_to_the_same_nets(samples):
    plain = {"ante", "small_blind", "big_blind", "fold", "check", "call", "bet", "raise", "return"}
    sites = set()
    for found in samples:
        if (
            (found.game, found.betting) in [("holdem", "nl"), ("omaha", "pl")]
            and {"small_blind", "big_blind"} <= {action.action for action in found.actions} <= plain
            # PokerKit takes a big blind that is all-in for less to be the price of a call.
            and not any(action.all_in and action.action == "big_blind" for action in found.actions)
            and not (found.other_boards or found.house_money or any(p.side_deal for p in found.players))
        ):
            theirs = nets_before_rake(as_pokerstars(found))
            rake = {player: theirs[player.name] - Decimal(player.net) / UNIT for player in found.players}
            assert sum(rake.values()) * UNIT == found.rake
            assert all(paid == 0 or (player.won and paid > 0) for player, paid in rake.items()), found
            sites.add(found.site)
    assert len(sites) > 12


def test_the_standards_own_words_are_used(samples):
    words = {
        "action": "Dealt Cards|Mucks Cards|Shows Cards|Post (Ante|SB|BB|Dead|Extra Blind)|Straddle|Fold|Check|Bet|Raise|Call|Add to Pot",
        "game_type": "Holdem|Omaha|OmahaHiLo",
        "currency": "[A-Z]{3}|USDT",
        "start_date_utc": r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ",
    }

    def check(fields):
        assert None not in fields.values()
        assert all(re.fullmatch(words[key], fields[key]) for key in words.keys() & fields.keys())
        return fields

    for found in [*samples, *map(only_hand, ODD_HANDS.values())]:
        told = json.loads(as_ohh(found))["ohh"]
        del told[own_exports.KEY]
        json.loads(json.dumps(told), object_hook=check)
        assert {player["seat"] for player in told["players"]} <= set(range(1, 13))


def test_blinds_house_money_and_folds_in_the_standard():
    assert preflop(ohh("both blinds"))[2:4] == [(3, "Post Dead", 1), (3, "Post Extra Blind", 2)]
    assert preflop(ohh("house money"))[0] == (None, "Add to Pot", 5)
    assert preflop(ohh("silent fold"))[-1] == (3, "Fold", 0)
    assert ohh("play money")["currency"] == "XXX"


def test_pots_in_the_standard():
    assert ohh("whole blind returned")["pots"][0]["player_wins"] == [{"player_id": 2, "win_amount": 2}]
    assert ohh("cash-out")["pots"][0]["player_wins"] == [
        {"player_id": 3, "win_amount": 101, "cashout_amount": 80.5}
    ]


@WRITERS
def test_a_jackpot_drop_stays_apart_from_the_rake(write):
    raked = only_hand(hand(f"{SHOWN}; Cy collected $98 from pot; Total pot $101 | Rake $3"))
    again = only_hand(write(raked._replace(jackpot=UNIT)))
    assert (again.rake, again.jackpot) == (3 * UNIT, UNIT)


def test_a_tournament_in_the_standard():
    summary = Tournament(Entry("9", "Sunday", entrants=90, format="knockout", speed="hyper"), 1_750_000_000)
    found = only_hand(ODD_HANDS["knockout"])
    found = found._replace(entry=found.entry._replace(bounty_buy_in=4 * UNIT))
    told = json.loads(as_ohh(found, summary))["ohh"]
    assert told["tournament_bounties"] == [{"player_id": 2, "bounty_won": 4, "defeated_player_id": 3}]
    assert told["tournament_info"] == {
        "tournament_number": "9",
        "name": "Sunday",
        "start_date_utc": "2025-06-15T15:06:40Z",
        "currency": "USD",
        "buyin_amount": 5,
        "fee_amount": 1,
        "bounty_fee_amount": 4,
        "initial_stack": 0,
        "type": "MTT",
        "flags": ["Bounty"],
        "speed": {"type": "Hyper-Turbo", "round_time": 0},
    }


def test_a_required_field_that_is_not_known_stays_unknown():
    found = only_hand(ODD_HANDS["knockout"].replace("$5+$4+$1", "$9+$1"))
    entry = only_hand(as_ohh(found)).entry
    assert (entry.format, entry.speed) == (None, None)


def test_a_hand_of_pokerstars_is_written_as_it_was():
    text = hand(
        f"{BLINDS}; *** HOLE CARDS ***; Dealt to Cy [As Ad]; Cy: raises $4.50 to $6.50; Ann: folds; Bob: folds; "
        "Uncalled bet ($4.50) returned to Cy; Cy collected $5 from pot; *** SUMMARY ***; Total pot $5 | Rake $0; "
        "Seat 1: Ann (small blind) folded before Flop; Seat 2: Bob (big blind) folded before Flop; "
        "Seat 3: Cy (button) collected ($5)",
        f" {CASH}",
        "2025/07/01 18:00:00 UTC [2025/07/01 14:00:00 ET]",
    )
    assert as_pokerstars(only_hand(text)) == text.strip()
