"""The rounds of a Merge hand, read into events."""

from collections import Counter
from xml.etree.ElementTree import Element

from parsers.game.chips import shown
from parsers.game.errors import HandError, quoted
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.sites.unclear_blinds import name_all_in_posts
from parsers.sites.xml_games import refuse_unknown_money
from parsers.text import money
from parsers.text.cards import cards

_EVENTS = {
    "ANTE": Verb.ANTE,
    "SMALL_BLIND": Verb.SMALL_BLIND,
    "BIG_BLIND": Verb.BIG_BLIND,
    "INITIAL_BLIND": Verb.POST,
    "RETURN_BLIND": Verb.BOTH_BLINDS,
    "STRADDLE": Verb.STRADDLE,
    "FOLD": Verb.FOLD,
    "CHECK": Verb.CHECK,
    "CALL": Verb.CALL,
    "BET": Verb.ADD,
    "ALL_IN": Verb.ADD,
    "RAISE": Verb.TOTAL,
}
_STREETS = {"POSTFLOP": Verb.FLOP, "POSTTURN": Verb.TURN, "POSTRIVER": Verb.RIVER}
_HOLDINGS = {"HOLE": Verb.DEALT, "SHOWN": Verb.SHOW, "MUCKED": Verb.HOLDS}
_GAME_FIELDS = frozenset({"players", "round", "data", "stakes", "buyIn", "rebuy", "addon", "bounty"})
_FIRST_YEAR_OF_TOTALS = 2010


def read_rounds(raw: RawHand, game: Element) -> Counter[int]:
    """Add the hand's events to the raw hand, and give each player's forced bets."""
    posted: Counter[int] = Counter()
    refuse_unknown_money(game, _GAME_FIELDS)
    for part in game.iterfind("round"):
        name = part.get("id", "")
        if name == "GAME_CANCELLED":
            raise HandError("the room cancelled this hand")
        refuse_unknown_money(part, ("event", "cards", "winner"))
        if name in _STREETS:
            raw.events.append((TABLE, Event(_STREETS[name])))
        bets = [bet for event in part.iterfind("event") for bet in _read_event(raw, game, name, event)]
        if name == "BLINDS":
            bets = name_all_in_posts(bets)
            for player, bet in bets:
                posted[player] += bet.amount
        raw.events += bets
        for held in part.iterfind("cards"):
            kind, faces = held.get("type"), held.get("cards", "").replace("null", "")
            if kind == "COMMUNITY":
                raw.events.append((TABLE, Event(Verb.BOARD, cards=cards(faces))))
            elif kind in _HOLDINGS and cards(faces):
                raw.events.append((_seat(raw, held), Event(_HOLDINGS[kind], cards=cards(faces))))
        for winner in part.iterfind("winner"):
            verb = Verb.RETURNED if winner.get("uncalled") == "true" else Verb.WIN
            raw.events.append((_seat(raw, winner), Event(verb, money.amount(winner.attrib["amount"]))))
    _read_raises(raw)
    return posted


def _seat(raw: RawHand, element: Element) -> int:
    number = element.get("player", "")
    for index, seat in enumerate(raw.seats):
        if str(seat.number) == number:
            return index
    raise HandError(f"the player in seat {number[:10]} takes part, but the file gives no name or stack")


def _read_event(raw: RawHand, game: Element, round_name: str, event: Element) -> list[tuple[int, Event]]:
    kind, chips = event.get("type", ""), money.amount(event.get("amount") or "0")
    if kind in _EVENTS:
        return [(_seat(raw, event), Event(_EVENTS[kind], chips, all_in=kind == "ALL_IN"))]
    if chips:
        raise HandError(f"the event {quoted(kind)} for {shown(chips)} is not understood")
    if kind == "SIT_OUT" and (round_name == "PREFLOP" or round_name in _STREETS) and _gives_up(game, event):
        return [(_seat(raw, event), Event(Verb.FOLD))]
    if kind == "PLAYER_OUT" and event.get("player") in [str(seat.number) for seat in raw.seats]:
        return [(_seat(raw, event), Event(Verb.UNPRICED_PRIZE))]  # no place or prize is printed
    return []


def _gives_up(game: Element, sit_out: Element) -> bool:
    """Whether sitting out stands for a fold: the player had cards and chips, and does nothing more."""
    seat = sit_out.get("player")
    own = [element for element in game.iterfind("round/*") if element.get("player") == seat]
    later = {element.get("type", "WINNER") for element in own[own.index(sit_out) + 1 :]}
    dealt_in = any(p.get("seat") == seat and p.get("dealtin") == "true" for p in game.iter("player"))
    all_in = any(element.get("type") == "ALL_IN" for element in own)
    return dealt_in and not all_in and later.isdisjoint({*_EVENTS, "SHOW", "MUCK", "WINNER"})


def _read_raises(raw: RawHand) -> None:
    """Early clients print a raise as chips added. The calls that follow tell, or else the year."""
    as_totals = raw.events
    as_added = [
        (player, event._replace(verb=Verb.ADD) if event.verb is Verb.TOTAL else event)
        for player, event in as_totals
    ]
    early = raw.time is not None and raw.time.year < _FIRST_YEAR_OF_TOTALS
    usual, other = (as_added, as_totals) if early else (as_totals, as_added)
    raw.events = other if not _calls_match(usual) and _calls_match(other) else usual


def _calls_match(events: list[tuple[int, Event]]) -> bool:
    bets: Counter[int] = Counter()
    big_blind, raised = 0, False
    for player, (verb, chips, _, _) in events:
        if verb in _STREETS.values():
            bets, raised = Counter(), False
        elif verb is Verb.TOTAL:
            bets[player], raised = chips, True
        elif verb is Verb.BOTH_BLINDS:
            bets[player] += min(chips, big_blind)
        elif verb is Verb.CALL:
            if raised and bets[player] + chips != max(bets.values()):
                return False
            bets[player] += chips
        elif verb in _EVENTS.values() and verb is not Verb.ANTE:
            bets[player] += chips
            big_blind = chips if verb is Verb.BIG_BLIND else big_blind
            raised = raised or verb is Verb.ADD
    return True
