from parsers.game.chips import UNIT
from tests.parsers.helpers import nets, only_hand, only_rejection

LIMPED = "Ann: calls 1.00; Bob: checks; *** FLOP *** [2c 3d 10h]; Ann: bets 4.00; Bob: folds"


def hand(body):
    return f"""BetOnline Poker Game #5: Hold'em Pot Limit ($1.00/2.00) - 2015/07/01 14:00:00 EDT
Table 'Larch' 10-Max, Seat #9 is the button
Seat 9: Cy (50.00 in chips) - The button
Seat 0: Ann (100.00 in chips) - Small Blind
Seat 1: Bob (100.00 in chips) - Big Blind
Ann: posts small blind 1.00
Bob: posts big blind 2.00
{body.replace("; ", chr(10))}
"""


def won(pot):
    return f"*** SUMMARY ***; Total pot {pot} | Rake 0.00; Seat 0: Ann collected ({pot})"


def test_omaha_headed_holdem_with_rake_printed_as_nothing():
    found = only_hand(hand(f"Dealt to Cy [As Ks 10d 9d]; Cy: folds; {LIMPED}; {won('3.80')}"))
    assert (found.game, found.rake, found.played_at) == ("omaha", UNIT // 5, 1435773600)
    assert nets(found) == {"Ann": 1.8, "Bob": -2}


def test_a_dead_post_hides_its_small_blind_and_a_leaver_folds():
    found = only_hand(hand(f"Cy: post dead 2.00; Cy: checks; {LIMPED}; Cy has left the table; {won('7.00')}"))
    assert nets(found) == {"Ann": 5, "Bob": -2, "Cy": -3}


def test_a_missing_winner_is_not_taken_for_rake():
    assert "does not balance" in only_rejection(hand(f"Cy: folds; {LIMPED}; {won('2.00')}")).reason


def test_an_unknown_player_is_refused():
    body = f"Unknown player: calls 2.00; Cy: folds; {LIMPED}; {won('6.00')}"
    assert "Unknown player" in only_rejection(hand(body)).reason


def test_play_that_runs_down_the_seat_numbers():
    text = hand(f"Dee: folds; Cy: folds; {LIMPED}; {won('3.80')}").replace("Seat 1: Bob", "Seat 3: Bob")
    text = text.replace("Seat 9: Cy", "Seat 2: Dee (9.00 in chips)\nSeat 1: Cy").replace("#9", "#1")
    positions = {player.name: player.position for player in only_hand(text).players}
    assert positions == {"Ann": "SB", "Bob": "BB", "Dee": "CO", "Cy": "BTN"}
