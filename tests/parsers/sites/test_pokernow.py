import csv
import io
import re

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Hand, Outcome, Rejection
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, only_hand, read, read_file

BLINDS = ("ANN posts a small blind of 1", "BOB posts a big blind of 2")
STEAL = (
    "Your hand is 10♠, 9♠",
    *BLINDS,
    "CY raises to 6",
    "ANN folds",
    "BOB folds",
    "Uncalled bet of 4 returned to CY",
    "CY collected 5 from pot",
)
BOARD = ("Flop:  [10♦, 4♠, 2♥]", "Turn: 10♦, 4♠, 2♥ [K♣]", "River: 10♦, 4♠, 2♥, K♣ [7♣]")


def hand(*entries, number=1, bob="50", title=" (No Limit Texas Hold'em)"):
    start = f"-- starting hand #{number} {title} (dealer: CY) --"
    stacks = f"Player stacks: #1 ANN (50) | #4 BOB ({bob}) | #9 CY (80.50)"
    return [start, stacks, *entries, f"-- ending hand #{number} --"]


def log(*entries):
    """A log of entries given oldest first."""
    rows = []
    for n, entry in enumerate(entries):
        for name in ("Ann", "Bob", "Cy"):
            entry = entry.replace(name.upper(), f'"{name} @ id-{name[0]}"')
        cell = entry.replace('"', '""')
        rows.append(f'"{cell}",2025-07-01T12:{n // 60:02}:{n % 60:02}.000Z,{n}\n')
    return "entry,at,order\n" + "".join(reversed(rows))


def nets(hand):
    return [player.net / UNIT for player in hand.players]


def heroes(results):
    return [(player.seat, player.cards) for hand in results for player in hand.players if player.is_hero]


def test_cards_shown_in_any_hand_prove_the_hero_in_all():
    unproven = hand(*STEAL)
    assert heroes(read(log(*unproven, "CY shows a 9♠."))) == []
    results = read(log(*unproven, *hand(*STEAL, number=2), "CY shows a 9♠, 10♠."))
    assert heroes(results) == [(9, "Ts9s"), (9, "Ts9s")]


@pytest.mark.parametrize("name", ["Bob", "Bob @ id-B"])
def test_the_user_may_name_the_hero(name):
    assert heroes(read(log(*hand(*STEAL)), heroes={"pokernow": [name]})) == [(4, "Ts9s")]


def test_straddles_and_missed_blinds():
    entries = hand(
        *BLINDS,
        "CY posts a missing small blind of 1",
        "CY posts a missed big blind of 2",
        "CY posts a straddle of 4",
        "ANN calls 4",
        "BOB folds",
        "CY checks",
        BOARD[0],
        "ANN bets 2.50",
        "CY folds",
        "Uncalled bet of 2.50 returned to ANN",
        "ANN collected 11.00 from pot",
        "Undealt cards: 10♦, 4♠, 2♥ [3♣, 3♦]",
    )
    assert nets(only_hand(log(*entries))) == [7, -2, -5]


def test_omaha_run_twice_where_all_in_means_covering_the_opponent():
    entries = hand(
        *BLINDS,
        "CY calls 2",
        "ANN folds",
        "BOB checks",
        BOARD[0],
        "BOB checks",
        "CY bets 3 and go all in",
        "BOB calls 3 and go all in",
        "BOB chooses to  run it twice.",
        "All players in hand choose to run it twice.",
        *BOARD[1:],
        "Turn (second run): 10♦, 4♠, 2♥ [3♦]",
        "River (second run): 10♦, 4♠, 2♥, 3♦ [3♣]",
        "BOB shows a K♠, K♦, 8♥, 8♣.",
        "BOB collected 5.50 from pot with Three of a Kind, K's",
        "CY collected 5.50 from pot with Four of a Kind, 3's on the second run",
        bob="5",
        title="(id: k2x9)  Pot Limit Omaha Hi",
    )
    found = only_hand(log(*entries))
    assert (found.hand_id, found.game, found.betting) == ("k2x9", "omaha", "pl")
    assert (nets(found), found.other_boards) == ([-1, 0.5, 0.5], ("Td4s2h3d3c",))


def test_a_bomb_pot_takes_its_big_blind_from_the_hand_before():
    posts = [f"{name} posts a bet of 5 (bomb pot bet)" for name in ("ANN", "BOB", "CY")]
    bomb = hand(
        *posts, BOARD[0], "ANN bets 5", "BOB folds", "CY folds", "ANN collected 15 from pot", number=2
    )
    _, found = read(log(*hand(*STEAL), *bomb))
    assert (found.big_blind, nets(found)) == (2 * UNIT, [10, -5, -5])


@pytest.mark.parametrize("name", ["bomb_pot_dead_button", "bomb_pot_first_hand"])
def test_a_bomb_pot_needs_no_blinds_for_its_positions(name):
    found = read_file(SAMPLES / f"pokernow/{name}.csv")[-1]
    assert (nets(found), [player.position for player in found.players]) == (
        [40, -20, -20],
        ["BTN", "SB", "BB"],
    )


def test_an_opening_bomb_pot_takes_its_big_blind_from_the_hand_after():
    posts = [f"{name} calls 5 (bomb pot bet)" for name in ("ANN", "BOB", "CY")]
    bomb = hand(*posts, "ANN checks", "BOB checks", "CY checks", BOARD[0], "ANN folds", "BOB folds")
    found, _ = read(log(*bomb[:-1], "CY collected 15 from pot", bomb[-1], *hand(*STEAL, number=2)))
    assert (found.big_blind, nets(found)) == (2 * UNIT, [-5, -5, 10])


def test_a_missed_big_blind_tops_up_the_small_blind():
    (found,) = read_file(SAMPLES / "pokernow/small_blind_owes_missed_blinds.csv")
    assert (found.players[1].put_in, nets(found)) == (15 * UNIT, [0, 10, -10])


def test_a_log_without_its_header_row():
    text = log(*hand(*STEAL))
    assert read(text.partition("\n")[2]) == [only_hand(text)]


def test_a_walk_with_no_small_blind():
    entries = ("Dead Small Blind", BLINDS[1], "CY folds", "ANN folds", "Uncalled bet of 2 returned to BOB")
    assert nets(only_hand(log(*hand(*entries, "BOB collected 0 from pot")))) == [0, 0, 0]


def test_ids_survive_a_longer_export_a_new_name_and_sorting():
    short, long = log(*hand(*STEAL)), log(*hand(*STEAL), *hand(*STEAL, number=2))
    header, *rows = long.splitlines()
    assert read(long, "b.csv")[:1] == read(short, "a.csv")
    assert read("\n".join([header, *reversed(rows)])) == read(long)
    assert only_hand(log("Game Config Changes\n* Ante: 1", *hand(*STEAL))).key != only_hand(short).key


def test_a_tournament_ends_for_a_hero_who_busts():
    busts = hand(
        "Your hand is A♠, A♦",
        *BLINDS,
        "CY calls 2",
        "ANN folds",
        "BOB shows a A♠, A♦.",
        *BOARD,
        "CY collected 5 from pot",
        bob="2",
    )
    seated = "The player BOB is in the tournament with a stack of 2."
    found = only_hand(log(seated, *busts, "The player BOB quits the game with a stack of 0."))
    assert (found.kind, found.outcome) == ("tournament", Outcome(finished=True, place=None, prize=None))


def test_an_unknown_row_with_an_amount_rejects_only_its_hand():
    results = read(log(*hand(*STEAL), *hand(*STEAL, number=2), "ANN pays 3 to CY", *hand(*STEAL, number=3)))
    assert [type(result) for result in results] == [Hand, Rejection, Hand]
    assert "may move chips" in results[1].reason


def test_a_log_may_be_cut_at_either_end():
    oldest, whole, newest = read(
        log(*hand(*STEAL)[4:], *hand(*STEAL, number=2), *hand(*STEAL, number=3)[:-1])
    )
    assert (oldest.cut_off, type(whole), newest.cut_off) == (True, Hand, True)


def test_join_keeps_the_hero_and_tournament_without_the_rows_that_proved_them():
    seated = "The player CY is in the tournament with a stack of 80."
    text = log(seated, *hand(*STEAL), "CY shows a 10♠, 9♠.", *hand(*STEAL, number=2))
    blocks, results = zip(*read_bytes(text.encode()), strict=True)
    join = formats()["pokernow"].join
    assert read(join(blocks)) == read(join(blocks[::-1])) == list(results)
    assert read(join(blocks[1:])) == [results[1]]


@pytest.mark.parametrize(
    ("separator", "header", "time"),
    [(";", "entry at order", "Z"), ("\t", "Order At Entry Note", "Z"), (",", "entry at order", "+00:00")],
)
def test_a_log_saved_again_by_a_spreadsheet(separator, header, time):
    path, saved = SAMPLES / "pokernow/scenarios_cash.csv", io.StringIO()
    writer = csv.writer(saved, delimiter=separator)
    writer.writerow(header.split())
    for row in csv.DictReader(io.StringIO(path.read_text("utf-8"))):
        row["at"] = row["at"].replace("Z", time)
        writer.writerow([row.get(name, "") for name in header.lower().split()])
    assert read_file(path, saved.getvalue().encode()) == read_file(path)


def test_a_log_whose_order_column_has_been_given_commas():
    path = SAMPLES / "pokernow/scenarios_cash.csv"
    saved, rows = re.subn(r"(?m)Z,(\d+)$", lambda row: f'Z,"{int(row[1]):,}"', path.read_text("utf-8"))
    assert rows
    assert read_file(path, saved.encode()) == read_file(path)


def test_a_bounty_for_seven_deuce_moves_beside_the_pot():
    paid = [f"{name} paid 3 for the 7-2 bounty to CY" for name in ("ANN", "BOB")]
    collected = "CY collected 6 from the 7-2 bounty"
    assert nets(only_hand(log(*hand(*STEAL, *paid, collected)))) == [-4, -5, 9]
    assert "not what was paid" in read(log(*hand(*STEAL, paid[0], collected)))[0].reason


def test_a_player_who_logs_in_during_a_hand_stays_one_player():
    (found,) = read_file(SAMPLES.parent / "tests/parsers/cases/pokernow_id_changes.csv")
    assert nets(found) == [-25, -275, 300]


def test_the_hero_is_proven_under_the_id_before_a_login_too():
    login = 'The player "Cy @ acct" changed the ID from id-C to acct because authenticated login.'
    later = [entry.replace("CY", '"Cy @ acct"') for entry in (*hand(*STEAL, number=2), "CY shows a 9♠, 10♠.")]
    assert heroes(read(log(*hand(*STEAL), login, *later))) == [(9, "Ts9s"), (9, "Ts9s")]
