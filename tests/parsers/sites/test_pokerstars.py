import pytest

from parsers.game.chips import UNIT
from parsers.game.hand import Entry, Outcome
from tests.parsers.helpers import SAMPLES, nets, only_hand, only_rejection, read, read_file

CASH = "Hold'em No Limit ($1/$2 USD)"
BLINDS = "Ann: posts small blind $1; Bob: posts big blind $2"
RUN_OUT = "*** FLOP *** [6c 7d 8h]; *** TURN *** [6c 7d 8h] [Qs]; *** RIVER *** [6c 7d 8h Qs] [Kd]"
ALL_IN = f"{BLINDS}; Dealt to Cy [As Ad]; Cy: raises $48 to $50 and is all-in; Ann: folds; Bob: calls $48"
WALK = (
    f"{BLINDS}; Cy: folds; Ann: folds; Uncalled bet ($1) returned to Bob; "
    "Bob collected $2 from pot; Total pot $2 | Rake $0"
)


def hand(body, game=CASH, time="2025/07/01 14:00:00 ET", room="PokerStars"):
    return f"""{room} Hand #123456789: {game} - {time}
Table 'Larch' 6-max Seat #3 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Seat 3: Cy ($50 in chips)
{body.replace("; ", chr(10))}
"""


@pytest.mark.parametrize(
    ("post", "loss"),
    [
        ("Cy: posts small & big blinds $3; Cy: checks", 3),
        ("Cy: posts small blind $1; Cy: calls $2", 3),
        ("Cy: posts straddle $4", 4),
    ],
)
def test_posts_out_of_turn(post, loss):
    pot = loss + 2 + (4 if "straddle" in post else 2)
    steal = "Ann: raises to $10; Bob: folds; Cy: folds"
    rest = f"{steal}; Ann collected ${pot} from pot; Total pot ${pot} | Rake $0"
    found = only_hand(hand(f"{BLINDS}; {post}; {rest}"))
    assert nets(found) == {"Ann": loss + 2, "Bob": -2, "Cy": -loss}
    assert [action.player for action in found.actions if action.action == "raise"] == [0]


def test_run_twice():
    found = only_hand(
        hand(
            f"{ALL_IN}; {RUN_OUT}; Cy collected $49 from pot; Bob collected $49 from pot; "
            "Total pot $101 | Rake $3; Hand was run twice; FIRST Board [6c 7d 8h Qs Kd]; SECOND Board [2d]"
        )
    )
    assert nets(found) == {"Ann": -1, "Bob": -1, "Cy": -1}
    assert found.other_boards == ("6c7d8hQs2d",)


def test_a_cash_out_replaces_the_pot():
    end = "Cy cashed out the hand for $79 | Cash Out Fee $1; Total pot $101 | Rake $3"
    found = only_hand(hand(f"{ALL_IN}; {RUN_OUT}; {end}; Seat 3: Cy showed [As Ad] and won ($98)"))
    assert nets(found) == {"Ann": -1, "Bob": -50, "Cy": 29}


def test_a_cap_is_an_all_in():
    body = (
        f"{BLINDS}; Cy: folds; Ann: raises $38 to $40 and has reached the cap; Bob: calls $38; {RUN_OUT}; "
        "Bob collected $78 from pot; Total pot $80 | Rake $2"
    )
    found = only_hand(hand(body, "Hold'em No Limit ($1/$2 - $40 Cap - USD)"))
    assert nets(found) == {"Ann": -40, "Bob": 38}
    assert found.actions[-1].all_in


def test_short_deck():
    body = (
        "Ann: posts the ante $2; Bob: posts the ante $2; Cy: posts the ante $2; Cy: posts button blind $2; "
        "Ann: folds; Bob: folds; Cy collected $8 from pot; Total pot $8 | Rake $0"
    )
    found = only_hand(hand(body, "6+ Hold'em No Limit (Button Blind $2 - Ante $2 USD)"))
    assert (found.game, found.big_blind, found.players[2].position) == ("shortdeck", 2 * UNIT, "BTN")
    assert nets(found) == {"Ann": -2, "Bob": -2, "Cy": 4}


@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("2025/07/01 20:00:00 CET [2025/07/01 14:00:00 ET]", 1751392800),
        ("2025/01/01 9:00:00 ET", 1735740000),
        ("2025/11/02 5:30:00 UTC [2025/11/02 1:30:00 ET]", 1762061400),
        ("2025/11/02 6:30:00 UTC [2025/11/02 1:30:00 ET]", 1762065000),
    ],
)
def test_daylight_saving(time, seconds):
    assert only_hand(hand(WALK, time=time)).played_at == seconds


def test_chat_is_not_action():
    chat = 'Ann said, "Ann: raises $8 to $10"; Railbird [observer] said, "Cy collected $9 from pot"'
    assert nets(only_hand(hand(f"{chat}; {WALK}"))) == {"Ann": -1, "Bob": 1}


def test_a_dollar_may_be_canadian_and_the_room_another():
    found = only_hand(hand(WALK, CASH.replace("USD", "CAD"), room="BetOnline"))
    assert (found.site, found.currency) == ("betonline", "CAD")


def test_a_bounty_tournament():
    end = "Cy collected 101 from pot; Cy wins the $5 bounty for eliminating Bob; Total pot 101 | Rake 0"
    game = "Tournament #77, $5+$5+$1 USD Hold'em No Limit - Level I (1/2)"
    found = only_hand(hand(f"{ALL_IN}; {RUN_OUT}; {end}", game))
    assert found.entry == Entry("77", None, "USD", 10 * UNIT, UNIT, knockout=True, bounty_buy_in=5 * UNIT)
    assert found.outcome == Outcome(bounties=5 * UNIT)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_spanish_tells_the_same_hands(kind, encoding):
    path = SAMPLES / f"pokerstars/spanish_{kind}.txt"
    spanish = read_file(path, path.read_text("utf-8").encode(encoding))
    for told, english in zip(spanish, read_file(path.with_name(f"scenarios_{kind}.txt")), strict=True):
        assert told.currency in ("EUR", "chips")
        entry = english.entry and english.entry._replace(currency="EUR")
        assert told == english._replace(
            key=told.key, hand_id=told.hand_id, currency=told.currency, entry=entry
        )


@pytest.mark.parametrize(
    ("first_words", "seat", "language"),
    [
        ("Mão PokerStars #", "Lugar", "Portuguese"),
        ("PokerStars Hand Nr. ", "Platz", "German"),
        ("Роздача PokerStars №", "Місце", "Ukrainian"),
        ("Mano PokerStars n. ", "Posto", "Italian"),
        ("PokerStars Hand #", "Stoel", "Dutch"),
        ("PokerStars El #", "Koltuk", "a language"),
    ],
)
def test_another_language_is_refused_by_name(first_words, seat, language):
    text = hand(WALK).replace("PokerStars Hand #", first_words).replace("Seat", seat)
    results = read(f"{text}\n\n{text}")
    assert [(language in found.reason, found.hand_id) for found in results] == [(True, "123456789")] * 2


def test_a_hand_cut_before_its_seats_is_not_taken_for_foreign():
    assert only_rejection(hand(WALK).partition("Seat 1")[0]).cut_off


def test_a_dead_small_blind_when_no_small_blind_is_due():
    play = "Ann: posts big blind $2; Dee: posts small blind $1; Bob: folds; Dee: calls $2; Cy: folds"
    end = "Ann: folds; Dee collected $5 from pot; Total pot $5 | Rake $0"
    text = hand(f"Seat 5: Dee ($100 in chips); {play}; {end}").replace("Seat 3: Cy", "Seat 6: Cy")
    found = only_hand(text.replace("Seat #3", "Seat #6"))
    assert {p.name: p.position for p in found.players} == {"Ann": "BB", "Bob": "HJ", "Dee": "CO", "Cy": "BTN"}


def test_the_first_home_games():
    assert only_hand(hand(WALK).replace("Hand #", "Home Game #")).hand_id == "123456789"


@pytest.mark.parametrize(
    "line",
    [
        "Cy finished the tournament in 2nd place and received 500 StarsCoin.",
        "Cy wins the tournament and receives 1 ticket - congratulations!",
        "Cy wins a '$1M Storm' ticket",
        "Cy wins a '$1 Million Special' ticket",
        "Cy wins a '$5,000 Depositor Freeroll' ticket",
    ],
)
def test_an_amount_that_is_no_worth_leaves_the_prize_unknown(line):
    found = ending(line).outcome
    assert (found.finished, found.prize, found.ticket) == (True, None, 0)


def ending(lines, buy_in="$10+$1 USD"):
    game = f"Tournament #9, {buy_in} Hold'em No Limit - Level I (1/2)"
    return only_hand(hand(f"Dealt to Cy [As Ad]; {WALK}; {lines}", game))


def test_a_finish_during_late_registration_has_no_place():
    found = ending("Cy finished the tournament").outcome
    assert (found.finished, found.place, found.prize) == (True, None, 0)


@pytest.mark.parametrize(
    ("result", "bounties"),
    [
        ("Cy wins the tournament and receives $50 - congratulations!", 5 + 12),
        ("Cy wins the tournament - congratulations!", 5),
        ("Bob finished the tournament in 5th place", 5),
    ],
)
def test_a_paid_winner_keeps_their_own_bounty(result, bounties):
    won = "Cy wins ${} for eliminating {} and their own bounty increases by ${} to ${}"
    lines = f"{won.format(2, 'Ann', 2, 9)}; {won.format(3, 'Bob', 3, 12)}; {result}"
    assert ending(lines).outcome.bounties == bounties * UNIT


@pytest.mark.parametrize(
    ("buy_in", "line", "told"),
    [
        ("Freeroll ", "Cy finished the tournament in 2nd place and received €25.", ("EUR", 25 * UNIT, 0)),
        ("100 FPP", "Cy finished the tournament in 2nd place and received $11.", ("FPP", None, 0)),
        ("250 SC", "Cy wins a '$11 Satellite' ticket", ("SC", None, 0)),
        ("900+100", "Cy finished the tournament in 2nd place and received 1800.", ("play", 1800 * UNIT, 0)),
    ],
)
def test_a_prize_keeps_its_currency(buy_in, line, told):
    found = ending(line, buy_in)
    assert (found.entry.currency, found.outcome.prize, found.outcome.ticket) == told
