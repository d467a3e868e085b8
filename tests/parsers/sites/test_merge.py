from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand, Outcome, Rejection
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

CASH = '<description type="Holdem" stakes="No Limit ($1/$2)"/>\n'
TOURNAMENT = '<description type="Holdem Tournament" stakes="No Limit"/>\n'
BLINDS = "SMALL_BLIND 0 1, BIG_BLIND 1 2"


def game(
    blinds,
    preflop,
    winner,
    *,
    stacks=(100, 100, 100),
    start="20120701120000",
    fields='gametype="2"',
    board=False,
):
    """Events are written as `TYPE seat amount, ...`."""

    def events(text):
        rows = [[*event.split(), ""] for event in text.split(", ")]
        return "".join(
            f'<event sequence="1" type="{row[0]}" player="{row[1]}" amount="{row[2]}"/>\n' for row in rows
        )

    players = "".join(
        f'<player seat="{seat}" nickname="{name}" balance="${stack}" dealtin="true"/>'
        for seat, (name, stack) in enumerate(zip(("Ann", "Bob", "Cy"), stacks, strict=True))
    )
    river = '<round id="POSTRIVER"><cards type="COMMUNITY" cards="Td,4s,2h,Kc,7c"/></round>' if board else ""
    return (
        f'<game id="55-1" starttime="{start}" {fields}><players dealer="2">{players}</players>\n'
        f'<round id="BLINDS">\n{events(blinds)}</round>\n<round id="PREFLOP">\n{events(preflop)}'
        f'<cards type="HOLE" cards="Ah,Ad" player="1"/></round>{river}\n'
        f'<round id="END_OF_GAME">'
        f'<winner player="{winner[0]}" amount="{winner[1]}" uncalled="false"/></round></game>\n'
    )


STEAL = game(BLINDS, "RAISE 2 6, FOLD 0, FOLD 1", (2, 9))


def test_an_uncalled_bet_is_inside_the_winnings_unless_marked():
    marked = STEAL.replace('amount="9"', 'amount="4" uncalled="true"/><winner player="2" amount="5"')
    assert nets(only_hand(CASH + STEAL)) == nets(only_hand(CASH + marked)) == {"Ann": -1, "Bob": -2, "Cy": 3}


@pytest.mark.parametrize("start", ["20080701120000", "20120701120000"])
@pytest.mark.parametrize("raised", [8, 6])
def test_the_call_tells_whether_a_raise_is_a_total(start, raised):
    text = game(BLINDS, f"CALL 2 2, FOLD 0, RAISE 1 {raised}, CALL 2 6", (2, 16.5), start=start, board=True)
    assert nets(only_hand(CASH + text)) == {"Ann": -1, "Bob": -8, "Cy": 8.5}


def test_a_returning_players_blind_is_part_dead():
    hand = only_hand(CASH + game(f"{BLINDS}, RETURN_BLIND 2 3", "RAISE 2 6, FOLD 0, SIT_OUT 1", (2, 10)))
    assert nets(hand) == {"Ann": -1, "Bob": -2, "Cy": 3}


@pytest.mark.parametrize(("version", "stacks"), [("", (90, 0, 100)), ('version="2"', (100, 15, 100))])
def test_old_tournament_balances_come_after_the_blinds(version, stacks):
    fields = f'gametype="23" data="20120701|Freeroll 12%3A00|44-1|55-1|true" {version}'
    text = game(
        "SMALL_BLIND 0 10, ALL_IN 1 15",
        "CALL 2 20, FOLD 0, PLAYER_OUT 1",
        (2, 45),
        stacks=stacks,
        fields=fields,
        board=True,
    )
    hand = only_hand(TOURNAMENT + text)
    assert [player.stack / UNIT for player in hand.players] == [100, 15, 100]
    assert (hand.big_blind, nets(hand)) == (20 * UNIT, {"Ann": -10, "Bob": -15, "Cy": 25})
    assert hand.entry == Entry("44", "Freeroll 12:00", "USD", 0, 0)
    assert hand.outcome == Outcome(finished=True, place=None, prize=None)


@pytest.mark.parametrize(
    ("start", "stamp", "hour"),
    [
        ("20120701120000", "", 17),
        ("2012/07/01 12:00:00 +0400", "", 8),
        ("20120701120000", 'timestamp="1341169200000"', 19),
    ],
)
def test_times(start, stamp, hour):
    text = STEAL.replace("20120701120000", start).replace('type="SMALL_BLIND"', f'type="SMALL_BLIND" {stamp}')
    assert only_hand(CASH + text).played_at == datetime(2012, 7, 1, hour, tzinfo=UTC).timestamp()


def test_a_mixed_game_goes_by_each_hands_code():
    horse = '<description type="HORSE" stakes="Limit $2/$4"/>\n'
    codes = ('multigametype="23" realmoney="false"', 'multigametype="49" numholecards="7"')
    holdem, razz = read(horse + "".join(STEAL.replace('gametype="2"', code) for code in codes))
    assert (holdem.game, holdem.betting, holdem.kind, razz.unsupported) == ("holdem", "fl", "play", True)


def test_chat_need_not_be_sound_xml():
    chat = '<event sequence="2" type="CHAT" player="Bob" text="I <3 "this" & that"/>\n<cards'
    assert only_hand(CASH + STEAL.replace("<cards", chat)) == only_hand(CASH + STEAL)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"RAISE"', '"KILL"', '"KILL" for 6 is not understood'),
        ('"FOLD" player="0"', '"FOLD" player="7"', "seat 7"),
        ("END_OF_GAME", "GAME_CANCELLED", "cancelled"),
        ("</game>", "<a>" * 100 + "</a>" * 100 + "</game>", "levels deep"),
        ("</game>", "", "cut off"),
    ],
)
def test_a_bad_hand_spares_its_neighbours(old, new, reason):
    results = read(CASH + STEAL + STEAL.replace(old, new) + STEAL)
    assert [type(result) for result in results] == [Hand, Rejection, Hand]
    assert reason in results[1].reason


@pytest.mark.parametrize(
    "shape",
    [
        '<?xml version="1.0"?><!-- <game id="1-1"> --><hands>{description}{game}</hands>',
        "{game}{description}",
    ],
)
def test_what_comes_first_does_not_matter(shape):
    description = "<description stakes='No Limit ($1/$2)' type='Holdem'></description>"
    text = shape.format(description=description, game=STEAL.replace("<game ", '<game n="1" '))
    assert only_hand(text) == only_hand(CASH + STEAL)


def test_entities_are_refused():
    assert "DTD" in only_rejection('<!DOCTYPE game [<!ENTITY a "b">]>\n' + CASH + STEAL).reason


def test_join_restores_each_description():
    data = b"".join(path.read_bytes() for path in sorted((SAMPLES / "merge").glob("*.xml")))
    blocks, results = zip(*read_bytes(data), strict=True)
    assert len(results) == 8
    assert read(formats()["merge"].join(blocks)) == list(results)
