import json

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, Rejection
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

DOWNLOAD = SAMPLES / "pokernow/json_download.json"
CASH = SAMPLES / "pokernow/scenarios_cash.json"
FLOP = {"type": 9, "turn": 1, "run": 1, "cards": ["Td", "4s", "2h"]}


def download(*events, **fields):
    """Cy, Ann and Bob sit in seats 1 to 3. An event is a payload, or its type, seat and value."""
    file = json.loads(DOWNLOAD.read_text())
    keys = ("type", "seat", "value")
    payloads = [each if isinstance(each, dict) else dict(zip(keys, each, strict=False)) for each in events]
    if events:
        fields = {"events": [{"payload": payload} for payload in payloads], "playerNet": None} | fields
    file["hands"][0] |= fields
    return json.dumps(file)


def test_the_downloader_is_the_hero():
    hand = only_hand(download())
    assert nets(hand) == {"Ann @ aaaa": 10, "Bob @ bbbb": -10}
    assert [(player.seat, player.cards) for player in hand.players if player.is_hero] == [(2, "AhKd")]


def test_a_hand_is_the_same_as_in_the_csv_log():
    assert read_file(CASH) == read_file(CASH.with_suffix(".csv"))


def test_the_order_of_keys_does_not_matter():
    text = json.dumps(json.loads(CASH.read_text()), sort_keys=True, separators=(",", ":"))
    assert read(text) == read_file(CASH)


def test_the_stated_net_must_follow_from_the_bets():
    assert "ends with 515" in only_rejection(download(playerNet=15)).reason


def test_missed_blinds():
    text = download((3, 2, 5), (2, 3, 10), (5, 2, 5), (4, 2, 10), (11, 1), (0, 2), (11, 3), (10, 2, 25))
    assert nets(only_hand(text)) == {"Ann @ aaaa": 10, "Bob @ bbbb": -10}


def test_a_bomb_pot():
    forced = (8, 1, 20), (7, 2, 20), (7, 3, 20)
    play = FLOP, (8, 2, 30), (11, 3), (11, 1), (16, 2, 30), (10, 2, 60)
    hand = only_hand(download(*forced, *play, bombPot=True))
    assert (nets(hand)["Ann @ aaaa"], hand.ante, hand.big_blind) == (40, 20 * UNIT, 10 * UNIT)


def test_an_unknown_event_with_an_amount_is_rejected():
    assert "may move chips" in only_rejection(download((3, 2, 5), (99, 2, 5))).reason


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize(("old", "new"), [('{"id"', '"id"'), ('"events": [', '"events: ['), ("}}", "}")])
def test_a_bad_hand_on_one_long_line_spares_its_neighbours(at, old, new):
    hands = [json.dumps(hand) for hand in json.loads(CASH.read_text())["hands"]]
    hands[at] = hands[at].replace(old, new, 1)
    results = read(f'{{"hands": [{",".join(hands)}]}}')
    assert [type(result) for result in results] == [Rejection if n == at else Hand for n in range(5)]


def test_join():
    blocks, results = zip(*read_bytes(CASH.read_bytes()), strict=True)
    joined = formats()["pokernow_json"].join(blocks)
    assert json.loads(joined)["hands"] == json.loads(CASH.read_text())["hands"]
    assert read(joined) == list(results)
