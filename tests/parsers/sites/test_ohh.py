import json
from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand, Rejection
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

IDS = {"Ann": 7, "Bob": 0, "Cy": 4}
BLINDS = "Ann Post_SB 1, Bob Post_BB 2"
ALL_IN = f"{BLINDS}, Cy Raise 50, Ann Fold 0, Bob Call 48"
BOARD = [("Flop", "Td 4s 2h"), ("Turn", "Kc"), ("River", "7c")]


def ohh(
    preflop=f"{BLINDS}, Cy Raise 6, Ann Fold 0, Bob Fold 0",
    wins=(("Cy", 5),),
    rake=0,
    streets=(),
    paid=(),
    **fields,
):
    """Actions are written as `name Action amount, ...`."""
    actions = [
        {
            "action_number": n,
            "player_id": IDS.get(name),
            "action": action.replace("_", " "),
            "amount": float(chips),
        }
        for n, (name, action, chips) in enumerate(map(str.split, preflop.split(", ")))
    ]
    rounds = [{"id": 0, "street": "Preflop", "actions": actions}]
    rounds += [
        {"id": n, "street": street, "cards": cards.split()} for n, (street, cards) in enumerate(streets, 1)
    ]
    awards = [{"player_id": IDS[name], "win_amount": chips, **dict(paid)} for name, chips in wins]
    hand = {
        "game_number": "31",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "currency": "EUR",
        "dealer_seat": 3,
        "hero_player_id": 4,
        "rounds": rounds,
        "players": [
            {"id": IDS[name], "seat": n, "name": name, "starting_stack": 50} for n, name in enumerate(IDS, 1)
        ],
        "pots": [{"amount": sum(chips for _, chips in wins) + rake, "rake": rake, "player_wins": awards}],
    }
    return json.dumps({"ohh": hand | fields})


@pytest.mark.parametrize("won", [5, 9])
def test_the_pot_may_or_may_not_hold_the_uncalled_bet(won):
    hand = only_hand(ohh(wins=[("Cy", won)]))
    assert (nets(hand), hand.pot, hand.played_at) == ({"Ann": -1, "Bob": -2, "Cy": 3}, 5 * UNIT, None)
    assert [player.name for player in hand.players if player.is_hero] == ["Cy"]


@pytest.mark.parametrize(
    ("site", "network", "key"),
    [
        ("PokerStars.fr", "", "pokerstars"),
        ("Some Skin", "iPoker Network", "ipoker"),
        ("America's Cardroom", "", "wpn"),
        ("Home Club!", "Other", "homeclub"),
        ("", None, "ohh"),
    ],
)
def test_the_site_is_the_one_named_inside(site, network, key):
    assert only_hand(ohh(site_name=site, network_name=network)).site == key


@pytest.mark.parametrize(
    "time", ["2025-07-01T12:00:00", "2025-07-01T12:00:00.5Z", "2025-07-01T14:00:00+02:00"]
)
def test_times_are_utc_whatever_the_user_sets(time):
    hand = only_hand(ohh(start_date_utc=time), time_zones={"ohh": "ET"})
    assert hand.played_at == datetime(2025, 7, 1, 12, tzinfo=UTC).timestamp()


def test_a_straddle_is_chips_added_and_case_varies():
    text = ohh(
        f"{BLINDS}, Ann STRADDLE 3, Cy post_dead 1, Bob fold 0, Cy fold 0", [("Ann", 5)], currency="PLAY"
    )
    hand = only_hand(text)
    assert (nets(hand), hand.kind) == ({"Ann": 3, "Bob": -2, "Cy": -1}, "play")


def test_run_twice():
    hand = only_hand(ohh(ALL_IN, [("Bob", 49), ("Cy", 49)], 3, [*BOARD, ("Turn", "3d"), ("River", "3c")]))
    assert (hand.board, hand.other_boards, hand.rake) == ("Td4s2hKc7c", ("Td4s2h3d3c",), 3 * UNIT)


def test_only_the_payout_of_a_cash_out_counts():
    hand = only_hand(ohh(ALL_IN, [("Cy", 98)], 3, BOARD, paid={"cashout_amount": 70}))
    assert nets(hand) == {"Ann": -1, "Bob": -50, "Cy": 20}


def test_a_tournament_with_a_bounty():
    info = {
        "tournament_number": 12,
        "currency": "USD",
        "buyin_amount": 5,
        "bounty_fee_amount": 4,
        "fee_amount": 1,
    }
    bounties = [{"player_id": 4, "bounty_won": 2}]
    hand = only_hand(
        ohh(
            ALL_IN,
            [("Cy", 101)],
            0,
            BOARD,
            tournament=True,
            tournament_info=info,
            tournament_bounties=bounties,
        )
    )
    entry = Entry("12", None, "USD", 9 * UNIT, UNIT, knockout=True, bounty_buy_in=4 * UNIT)
    assert (hand.entry, hand.outcome.bounties) == (entry, 2 * UNIT)


@pytest.mark.parametrize(
    ("flags", "kind", "format"),
    [
        (["SNG", "Lottery"], "STT", "lottery"),
        (["Bounty", "Satellite"], "MTT", "satellite"),
        (["Progressive-Bounty"], "MTT", "knockout"),
        (["SNG"], "MTT", "sit_and_go"),
        ([], "STT", "sit_and_go"),
        (["Rebuy"], "MTT", "multi_table"),
        (None, None, None),
    ],
)
def test_a_tournaments_flags_type_and_speed(flags, kind, format):
    info = {"tournament_number": 12, "flags": flags, "type": kind, "speed": {"type": "Hyper-Turbo"}}
    entry = only_hand(ohh(tournament_info=info)).entry
    assert (entry.format, entry.speed, entry.knockout) == (format, "Hyper-Turbo", "Bounty" in str(flags))


@pytest.mark.parametrize(
    "extras", [{"hero": 5}, {"hero": "Cy"}, {"site": "a/b"}, {"forfeits": [2]}, {"seats": [1, 1, 2]}, "text"]
)
def test_damage_to_what_our_export_adds_is_refused(extras):
    assert only_rejection(ohh(hand_history_tracker=extras)).reason


def test_stud_is_unsupported():
    assert only_rejection(ohh(game_type="StudHiLo")).unsupported


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (ohh(f"{BLINDS}, Cy Insure 6"), '"Insure" is not understood'),
        (ohh(wins=[("Cy", 4)]), "does not balance"),
        (ohh()[:200], "cut off"),
        ('{"ohh": ' + "[" * 5000, "levels deep"),
    ],
    ids=["unknown", "unbalanced", "cut", "deep"],
)
def test_a_bad_hand_spares_its_neighbours(bad, reason):
    results = read(f"{ohh()}\n\n{bad}\n\n{ohh()}")
    assert [type(result) for result in results] == [Hand, Rejection, Hand]
    assert reason in results[1].reason


def test_ppc_is_play_money():
    assert only_hand(ohh(currency="PPC")).kind == "play"


def test_adjustments_and_bonuses_move_beside_the_pot():
    actions = (
        f"{BLINDS}, Cy Raise 6, Ann Fold 0, Bob Fold 0, Ann Player_Adjustment -4, Bob Player_Adjustment 7"
    )
    hand = only_hand(ohh(actions, paid={"bonus_amount": 10}))
    assert (nets(hand), hand.pot) == ({"Ann": -5, "Bob": 5, "Cy": 13}, 5 * UNIT)


@pytest.mark.parametrize(("giver", "ann", "house"), [("Ann", -4, 0), ("Room", -1, 3)])
def test_a_player_or_the_room_may_add_to_the_pot(giver, ann, house):
    hand = only_hand(ohh(f"{BLINDS}, Cy Raise 6, {giver} Add_to_Pot 3, Ann Fold 0, Bob Fold 0", [("Cy", 8)]))
    assert (nets(hand), hand.house_money) == ({"Ann": ann, "Bob": -2, "Cy": 6}, house * UNIT)


@pytest.mark.parametrize("won", [81, 78])
def test_a_jackpot_counts_where_no_rake_is_given(won):
    pot = {"amount": 101, "jackpot": 20, "player_wins": [{"player_id": 4, "win_amount": won}]}
    hand = only_hand(ohh(ALL_IN, streets=BOARD, pots=[pot]))
    assert (nets(hand)["Cy"], hand.rake) == (won - 50, (101 - won) * UNIT)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("other", [{"id": "abc"}, {"meta": {"tags": [{"a": "}"}] * 900}}])
def test_other_keys_may_come_first(other, indent):
    wrapped = other | json.loads(ohh()) | {"after": 1}
    data = json.dumps([wrapped, wrapped], indent=indent, separators=(",", ":")).encode()
    blocks, results = zip(*read_bytes(data), strict=True)
    assert list(results) == [only_hand(ohh())] * 2
    joined = formats()["ohh"].join(blocks)
    assert [json.loads(part) for part in joined.strip().split("\n\n\n")] == [json.loads(ohh())] * 2


def test_a_file_with_an_id_before_its_hand():
    (hand,) = read_file(SAMPLES / "ohh/id_before_ohh.json")
    assert nets(hand) == {"Ann": -0.5, "Bob": 0.5}


@pytest.mark.parametrize("at", range(3))
def test_a_hand_with_a_damaged_opening_is_counted(at):
    texts = [ohh(small_blind_amount=1)] * 3
    texts[at] = texts[at].replace('"ohh"', 'hh"')
    assert [type(result) for result in read("\n\n".join(texts))] == [
        Rejection if n == at else Hand for n in range(3)
    ]


def test_hands_in_an_array():
    assert read(f"[{ohh()},{ohh()}]") == [only_hand(ohh())] * 2


def test_join():
    blocks, results = zip(*read_bytes((SAMPLES / "ohh/scenarios_cash.ohh").read_bytes()), strict=True)
    assert read(formats()["ohh"].join(blocks)) == list(results)


def test_a_bomb_pot_has_no_blinds():
    text = ohh(
        "Ann Post_Ante 5, Bob Post_Ante 5, Cy Post_Ante 5, Ann Check 0, Bob Bet 5, Cy Fold 0, Ann Fold 0",
        [("Bob", 15)],
        big_blind_amount=2,
    )
    assert nets(only_hand(text)) == {"Ann": -5, "Bob": 10, "Cy": -5}
