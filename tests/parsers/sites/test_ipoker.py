from datetime import UTC, datetime

import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Hand, Rejection, TournamentSummary
from parsers.reading import read_bytes
from parsers.splitting import formats
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

CASH = "<gametype>Holdem NL €1/€2</gametype><tablecurrency>EUR</tablecurrency><currency>GBP</currency>"
NEW = "<client_version>24.1.1.1</client_version>"
TOURNAMENT = "<gametype>Holdem NL</gametype><tablename>Sit & Go, 123456</tablename><currency>EUR</currency>"
BLINDS = "Ann 1 1, Bob 2 2"
BOARD = (
    '<cards type="Flop">D10 S4 H2</cards>',
    '<cards type="Turn">CK</cards>',
    '<cards type="River">C7</cards>',
)


def game(*rounds, wins, stacks=(100, 100, 100), board=0, held="", extra="", date="2025-07-01 12:00:00"):
    """Rounds are written as `name type sum, ...`, and listed backwards since only `no` gives the order."""
    players = "".join(
        f'<player seat="{seat}" name="{name}" chips="{stack}" dealer="{int(seat == 3)}" '
        f'win="{wins.get(name, 0)}" {extra if name == "Bob" else ""}/>'
        for seat, name, stack in zip((1, 2, 3), ("Ann", "Bob", "Cy"), stacks, strict=True)
    )
    body, dealt = "", ["", held, *BOARD[:board]]
    for no, cards in enumerate(dealt):
        actions = [action.split() for action in "".join(rounds[no : no + 1]).split(", ") if action]
        lines = [
            f'<action no="{n}" player="{p}" type="{t}" sum="{s}"/>' for n, (p, t, s) in enumerate(actions)
        ]
        body += f'<round no="{no}">{cards}{"".join(reversed(lines))}</round>'
    general = f"<general><startdate>{date}</startdate><players>{players}</players></general>"
    return f'<game gamecode="5">{general}{body}</game>'


def session(*games, header=CASH):
    general = f"<general><nickname>Cy</nickname>{header}</general>"
    return f'<session sessioncode="9">{general}{"".join(games)}</session>'


def pocket(**held):
    return "".join(f'<cards type="Pocket" player="{name}">{cards}</cards>' for name, cards in held.items())


STEAL = game(BLINDS, "Cy 23 6, Ann 0 0, Bob 0 0", wins={"Cy": 5})


@pytest.mark.parametrize(
    ("client", "won"), [("", 80), (NEW, 79), ("<uncalled_bet_enabled>true</uncalled_bet_enabled>", 79)]
)
def test_the_client_tells_whether_a_small_uncalled_bet_is_in_the_winnings(client, won):
    text = game(BLINDS, "Cy 23 41, Ann 0 0, Bob 7 38", wins={"Cy": won}, stacks=(100, 40, 100), board=3)
    hand = only_hand(session(text, header=CASH + client))
    assert (nets(hand), hand.rake, hand.currency) == ({"Ann": -1, "Bob": -40, "Cy": 39}, 2 * UNIT, "EUR")


def test_a_second_big_blind_is_a_post_with_a_dead_part():
    hand = only_hand(session(game(f"{BLINDS}, Cy 2 3", "Cy 4 0, Ann 0 0, Bob 0 0", wins={"Cy": 6})))
    assert [action.action for action in hand.actions][2:5] == ["post", "dead_blind", "check"]
    assert nets(hand) == {"Ann": -1, "Bob": -2, "Cy": 3}


def test_a_player_who_antes_and_sits_out_makes_no_decision():
    text = game(f"Ann 15 1, Bob 15 1, Cy 15 1, {BLINDS}", "Cy 9 0, Ann 0 0", wins={"Bob": 6})
    hand = only_hand(session(text))
    assert nets(hand) == {"Ann": -2, "Bob": 3, "Cy": -1}
    assert [action.action for action in hand.actions if action.player == 2] == ["ante"]


def test_disconnect_protection_makes_a_side_pot():
    text = game(BLINDS, "Cy 23 6, Ann 3 5, Bob 7 DP", wins={"Bob": 6, "Cy": 8}, board=3)
    assert [pot.size / UNIT for pot in only_hand(session(text)).pots] == [6, 8]


def test_a_short_big_blind_does_not_set_the_level():
    text = game("Ann 1 10, Bob 7 5", "Cy 3 25, Ann 0 0", wins={"Cy": 25}, stacks=(100, 5, 100), board=3)
    hand = only_hand(session(text, header=TOURNAMENT))
    assert (hand.big_blind, nets(hand)) == (25 * UNIT, {"Ann": -10, "Bob": -5, "Cy": 15})


@pytest.mark.parametrize(("stack", "showed"), [(100, False), (2, True)])
def test_a_muck_counts_unless_an_all_in_turned_the_cards_up(stack, showed):
    held = pocket(Ann="X X", Bob="H10 S9", Cy="SA HA")
    text = game(
        BLINDS, "Cy 3 2, Ann 0 0", wins={"Cy": 5}, stacks=(9, stack, 9), board=3, held=held, extra='muck="1"'
    )
    bob = only_hand(session(text)).players[1]
    assert (bob.cards, bob.showed) == ("Th9s", showed)


@pytest.mark.parametrize(
    ("title", "cards", "want"),
    [
        ("PL €1/€2", "X X X X X", ("omaha", "pl")),
        ("Холдем БЛ 1,00 €/2,00 €", "X X", ("holdem", "nl")),
        ("Six Plus Holdem SL RSD1/RSD2", "X X", ("shortdeck", "nl")),
        ("Omaha Hi-Lo L $2/$4", "X X X X", ("omaha_hilo", "fl")),
    ],
)
def test_titles(title, cards, want):
    text = game(BLINDS, "Cy 0 0, Ann 0 0", wins={"Bob": 3}, held=pocket(Bob=cards))
    hand = only_hand(session(text, header=f"<gametype>{title}</gametype><currency>EUR</currency>"))
    assert (hand.game, hand.betting) == want


def test_play_money_and_stud():
    assert only_hand(session(STEAL, header=f"<mode>fun</mode>{CASH}{NEW}")).kind == "play"
    assert only_rejection(session(STEAL, header=CASH.replace("Holdem NL", "7 Card Stud L"))).unsupported


@pytest.mark.parametrize(
    "date", ["2025/10/02 15:04:00", "02.10.2025 15:04:00", "02-Okt-2025 15:04:00", "10/2/2025 3:04:00 PM"]
)
def test_dates(date):
    hand = only_hand(session(game(BLINDS, "Cy 0 0, Ann 0 0", wins={"Bob": 3}, date=date)))
    assert hand.played_at == datetime(2025, 10, 2, 15, 4, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("price", "total", "won", "want"),
    [
        ("€5+€0.50", "€15.50", "€1,200", (5, 0.5, 10, 1200)),
        ("0€ + 0,70€ + 9,30€", "10€", "0", (9.3, 0.7, 0, 0)),
        ("€2 + €2 + €0.40", "", "Ticket €20", (4, 0.4, None, None)),
        ("Pts 40+Pts 0", "€2", "N/A", (2, 0, 0, None)),
        ("Invitation", "", "€0", (None, None, None, 0)),
    ],
)
def test_the_header_gives_the_result(price, total, won, want):
    header = (
        f"{TOURNAMENT}<place>3</place><buyin>{price}</buyin><totalbuyin>{total}</totalbuyin><win>{won}</win>"
    )
    summary, hand = read(session(STEAL, header=header))
    assert isinstance(summary, TournamentSummary)
    assert (summary.tournament_id, summary.player, summary.place) == ("123456", "Cy", 3)
    sums = (summary.buy_in, summary.fee, summary.rebuy_cost, summary.prize)
    assert tuple(chips and chips / UNIT for chips in sums) == want
    assert hand.entry == Entry("123456", None, "EUR", summary.buy_in, summary.fee)


def test_only_the_cash_part_of_a_knockout_is_a_bounty():
    knockout = 'win="5" ><knockout tobounty="0,74€" tobalance="0,75€"/></player>'
    assert (
        only_hand(session(STEAL.replace('win="5" />', knockout), header=TOURNAMENT)).outcome.bounties == 7500
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('type="23"', 'type="31"', "type 31 for 6"),
        ('win="5"', 'win="5" cashout="1"', "may be money"),
        ("</game>", "<prize>€4</prize></game>", "may be money"),
        ("</game>", "<a>" * 100 + "</a>" * 100 + "</game>", "levels deep"),
        ('name="Ann"', 'name="&ann;"', "not sound XML"),
        ("</round></game>", "", "cut off"),
    ],
)
def test_a_bad_hand_spares_its_neighbours(old, new, reason):
    results = read(session(STEAL, STEAL.replace(old, new), STEAL, header=CASH + NEW))
    assert [type(result) for result in results] == [Hand, Rejection, Hand]
    assert reason in results[1].reason


def test_an_unclosed_hand_is_kept_only_if_it_is_over():
    text = session(STEAL, header=CASH + NEW)
    assert nets(only_hand(text.partition("</game>")[0])) == {"Ann": -1, "Bob": -2, "Cy": 3}
    assert only_rejection(text.partition('<round no="1"')[0]).cut_off


def test_a_file_with_another_root():
    (hand,) = read_file(SAMPLES / "ipoker/root_element.xml")
    assert (nets(hand), hand.currency) == ({"Ann": -0.05, "Hero": 0.05}, "EUR")


@pytest.mark.parametrize(
    "shape",
    [
        "<root>{header}{games}</root>",
        "<root>{games}{header}</root>",
        '<session id="1" sessioncode="9">{games}{header}</session>',
        '<?xml version="1.0"?><root><session>{header}<games>{games}</games></session></root>',
        "<!--\nPokerStars Hand #1: <game>\n--><session><!-- <session> -->{header}{games}</session>",
    ],
)
def test_what_comes_first_does_not_matter(shape):
    header = f"<general><nickname>Cy</nickname>{CASH}{NEW}</general>"
    text = shape.format(header=header, games=STEAL.replace("<game ", '<game n="1" ') * 2)
    blocks, results = zip(*read_bytes(text.encode()), strict=True)
    assert (
        list(results)
        == read(session(STEAL, STEAL, header=CASH + NEW))
        == read(formats()["ipoker"].join(blocks))
    )


def test_entities_are_refused():
    assert "DTD" in only_rejection('<!DOCTYPE session [<!ENTITY a "b">]>' + session(STEAL)).reason


def test_join_restores_each_session():
    data = (SAMPLES / "ipoker/scenarios_cash.xml").read_bytes()
    blocks, results = zip(
        *read_bytes(data + session(STEAL, header=f"{TOURNAMENT}<place>2</place>").encode()), strict=True
    )
    assert len(results) == 6
    assert read(formats()["ipoker"].join(blocks)) == list(results)


def test_a_lost_first_action_is_a_gap_too():
    text = (SAMPLES / "ipoker" / "scenarios_cash.xml").read_text("utf-8")
    first, *_ = read(text.replace('<action no="1" player="Amber" type="1" sum="$0.50"/>', "", 1))
    assert first.reason == "an action of Amber is missing"
