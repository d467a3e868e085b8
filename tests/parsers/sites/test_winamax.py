import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, TournamentSummary
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read

CASH = "CashGame - HandId: #1-2-3 - Holdem no limit (1€/2€)"
SUMMARY = (SAMPLES / "winamax/summary.txt").read_text("utf-8")


def hand(body, title=CASH, table="'Larch' 6-max (real money)"):
    return f"""Winamax Poker - {title} - 2025/07/01 18:00:00 UTC
Table: {table} Seat #3 is the button
Seat 1: Ann (9000)
Seat 2: Bo b (9000, 5€ bounty)
Seat 3: Cy (50)
*** ANTE/BLINDS ***
Ann posts small blind 1
Bo b posts big blind 2
{body.replace("; ", chr(10))}
"""


WALK = "Cy folds; Ann folds; Bo b collected 3 from pot; *** SUMMARY ***; Total pot 3 | No rake"


@pytest.mark.parametrize(
    "posts",
    [
        "Cy posts small blind 1 out of position; Cy posts big blind 2 out of position; Cy checks",
        "Cy posts small blind 3 out of position; Cy posts big blind 0 out of position; Cy checks",
        "Cy posts small blind 1 out of position; Cy calls 2",
    ],
)
def test_a_missed_small_blind_is_dead(posts):
    rest = "Ann folds; Bo b raises 4 to 6; Cy folds; Bo b collected 10 from pot; Total pot 10 | No rake"
    assert nets(only_hand(hand(f"{posts}; {rest}"))) == {"Ann": -1, "Bo b": 4, "Cy": -3}


@pytest.mark.parametrize("big", ["", "Cy posts big blind 2 out of position; "])
@pytest.mark.parametrize(("pot", "cost"), [(27, 6), (28, 7)])
def test_the_pot_tells_whether_a_raise_includes_the_missed_small_blind(big, pot, cost):
    posts = f"Cy posts small blind 1 out of position; {big}Cy raises 4 to 6; Ann folds"
    rest = f"Bo b raises 14 to 20; Cy folds; Bo b collected {pot} from pot; Total pot {pot} | No rake"
    assert nets(only_hand(hand(f"{posts}; {rest}"))) == {"Ann": -1, "Bo b": cost + 1, "Cy": -cost}


@pytest.mark.parametrize("words", ["Escape to Pot", "Splash Pot", "Drop Pot", "Splash to Pot"])
def test_house_money(words):
    found = only_hand(hand(f"{words}: total 5€; {WALK.replace(' 3 ', ' 8 ')}"))
    assert (found.house_money, nets(found)) == (5 * UNIT, {"Ann": -1, "Bo b": 6})


def test_an_uncalled_bet_paid_as_a_side_pot_is_not_a_win():
    found = only_hand(
        hand(
            "Cy raises 48 to 50 and is all-in; Ann raises 6950 to 7000; Bo b folds; "
            "*** FLOP *** [2c 3d 8h]; *** TURN *** [2c 3d 8h][9s]; *** RIVER *** [2c 3d 8h 9s][Kd]; "
            "Ann collected 6950 from side pot 1; Cy collected 99 from main pot; Total pot 7.05k | Rake 3"
        )
    )
    assert nets(found) == {"Ann": -50, "Bo b": -2, "Cy": 49}
    assert (found.players[0].won, found.pot, found.rake) == (0, 102 * UNIT, 3 * UNIT)


@pytest.mark.parametrize(("money", "currency"), [("real", "EUR"), ("play", "play")])
def test_the_table_tells_the_currency_without_a_sign(money, currency):
    text = hand(WALK, CASH.replace("€", ""), f"'Larch' 6-max ({money} money)")
    assert only_hand(text).currency == currency


@pytest.mark.parametrize(
    ("cost", "buy_in", "fee"),
    [("0,90€ + 0,10€", 9000, 1000), ("0.93-0.07", 9300, 700), ("Gratuit", 0, 0), ("Ticket only", None, None)],
)
def test_the_entry(cost, buy_in, fee):
    title = f'Tournament "Cup (2)" buyIn: {cost} level: 1 - HandId: #1-2-3 - Holdem no limit (1/2)'
    found = only_hand(hand(WALK, title, "'Cup (2)(77)#04' 6-max (real money)"))
    assert found.entry == Entry("77", "Cup (2)", "EUR", buy_in, fee)


@pytest.mark.parametrize("game", ["7stud", "Razz", "Lowball27"])
def test_stud_and_draw_are_unsupported(game):
    assert only_rejection(hand(WALK, CASH.replace("Holdem", game))).unsupported


def test_summary():
    assert read(SUMMARY) == [
        TournamentSummary(
            "winamax",
            "8800001",
            "Larch Cup",
            "Hero",
            1751394600,
            "EUR",
            10 * UNIT,
            UNIT,
            0,
            0,
            6,
            4,
            0,
            0,
            0,
            prize_pool=60 * UNIT,
            speed="turbo",
        )
    ]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("2nd place\nYou won 20€ + Bounty 2.50€", (2, 200_000, 0, 25_000)),
        ("5th place\nYou won Bounty 2.50€", (5, 0, 0, 25_000)),
        ("2nd place\nYou won Ticket 5€", (2, 0, 50_000, 0)),
        ("2nd place\nYou won Ticket Grand Final", (2, None, None, 0)),
        ("1st place", (1, None, None, 0)),
        ("... place", (None, None, None, 0)),
    ],
)
def test_summary_results(ending, result):
    (found,) = read(SUMMARY.replace("4th place", ending))
    assert (found.place, found.prize, found.ticket, found.bounties) == result


def test_a_re_entry_is_one_summary_and_a_copy_is_no_re_entry():
    rebuys = "Rebuy cost : 9€ + 1€\nAddon cost : 4€ + 1€\nYour rebuys : 2\nYour addons : 1\nMode"
    first = SUMMARY.replace("10€ + 1€", "5€ + 5€ + 1€").replace("4th place", "4th place\nYou won Bounty 3€")
    second = first.replace("4th place\nYou won", "1st place\nYou won 40€ +").replace("Mode", rebuys)
    (found,) = read("\n".join([first, second, second]))
    assert (found.re_entries, found.place, found.buy_in, found.fee) == (1, 1, 10 * UNIT, UNIT)
    assert (found.prize, found.bounties, found.rebuy_cost) == (40 * UNIT, 6 * UNIT, 25 * UNIT)


def test_a_copied_summary_is_no_re_entry():
    whole = (SAMPLES / "winamax/summary.txt").read_text("utf-8")
    for text in (f"{whole}\n---- 2 ----\n{whole}", whole.partition("You finished")[0] + whole):
        assert read(text) == read(whole)


def test_a_table_line_without_its_colon():
    assert only_hand(hand(WALK).replace("Table:", "Table")) == only_hand(hand(WALK))
