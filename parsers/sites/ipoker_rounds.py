"""The rounds of an iPoker hand, read into events."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from parsers.game.chips import shown
from parsers.game.errors import CutOffError, HandError, quoted
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.sites.unclear_blinds import name_all_in_posts
from parsers.sites.xml_games import has_gap, refuse_unknown_money
from parsers.text import money
from parsers.text.cards import cards

_ACTIONS = {
    "0": Verb.FOLD,
    "1": Verb.SMALL_BLIND,
    "2": Verb.BIG_BLIND,
    "3": Verb.CALL,
    "4": Verb.CHECK,
    "5": Verb.ADD,
    "6": Verb.ADD,
    "7": Verb.ADD,
    "15": Verb.ANTE,
    "23": Verb.TOTAL,
}
_ALL_IN = "7"
_SITS_OUT = ("8", "9")
_STREETS = {2: Verb.FLOP, 3: Verb.TURN, 4: Verb.RIVER}


def read_rounds(raw: RawHand, game: Element, players: list[Element], unclosed: bool) -> None:
    """Add the hand's events to the raw hand. A game that is not closed must be seen to be over."""
    put_in = _read_bets(raw, game)
    # `bet` alone proves nothing: the client often counts a blind or an ante in it twice.
    numbers = [action.attrib["no"] for action in game.iterfind("round/action")]
    if has_gap([*numbers, "0"] if "2" in numbers else numbers):  # some clients count on from hand to hand
        for index, player in enumerate(players):
            if optional_amount(player.get("bet")) > put_in[index]:
                raise HandError(f"an action of {raw.seats[index].name} is missing")
    folded = {player for player, event in raw.events if event.verb is Verb.FOLD}
    last_actions = {action.get("player"): action.get("type") for action in game.iterfind("round/action")}
    live = {
        player: chips
        for player, chips in put_in.items()
        if player not in folded and last_actions[raw.seats[player].name] not in _SITS_OUT
    }
    if unclosed and game.find("round[@no='4']") is None and (len(live) > 1 or not folded):
        raise CutOffError
    _read_results(raw, game, players, live)


def optional_amount(text: str | None) -> int:
    return money.amount(text) if text and text.strip() else 0


def _cards(element: Element) -> str:
    """Suits come first here, as in `D10`."""
    return cards(" ".join(card[1:] + card[0] for card in (element.text or "").split()))


def _seat(raw: RawHand, element: Element) -> int:
    name = element.get("player", "")
    for index, seat in enumerate(raw.seats):
        if seat.name == name:
            return index
    raise HandError(f"{quoted(name)} takes part without being seated")


def _read_bets(raw: RawHand, game: Element) -> Counter[int]:
    """Add the streets and bets to the raw hand, and give what each player put in."""
    put_in: Counter[int] = Counter()
    second_run: list[str] = []
    rounds = sorted(game.iterfind("round"), key=lambda element: int(element.attrib["no"]))
    for number, parts in groupby(rounds, lambda element: max(1, int(element.attrib["no"]))):
        posts: list[tuple[int, Event]] = []
        decisions: list[tuple[int, Event]] = []
        dealt: list[str] = []
        for part in parts:
            refuse_unknown_money(part, ("action", "cards"))
            dealt += [_cards(held) for held in part.iterfind("cards") if held.get("type") != "Pocket"]
            (posts if part.get("no") == "0" else decisions).extend(_actions(raw, part))
        if number in _STREETS and (dealt or decisions):
            raw.events.append((TABLE, Event(_STREETS[number], cards=dealt[0] if dealt else "")))
            second_run += dealt[1:2]
        elif dealt or (decisions and number > 1):
            raise HandError(f"round {number} of the hand is not understood")
        bets: Counter[int] = Counter()
        for player, event in _name_posts(raw, name_all_in_posts(posts)) + decisions:
            raw.events.append((player, event))
            added = event.amount - (bets[player] if event.verb is Verb.TOTAL else 0)
            put_in[player] += added
            if event.verb not in (Verb.ANTE, Verb.DEAD):
                bets[player] += added
    if second_run:
        raw.events.append((TABLE, Event(Verb.OTHER_BOARD, cards="".join(second_run))))
    return put_in


def _actions(raw: RawHand, part: Element) -> Iterator[tuple[int, Event]]:
    for action in sorted(part.iterfind("action"), key=lambda element: int(element.attrib["no"])):
        kind = action.get("type", "")
        if kind == _ALL_IN and action.get("sum", "").isalpha():  # `DP`, for disconnect protection
            yield _seat(raw, action), Event(Verb.CAPPED)
            continue
        chips = optional_amount(action.get("sum"))
        if kind in _ACTIONS:
            yield _seat(raw, action), Event(_ACTIONS[kind], chips, all_in=kind == _ALL_IN)
        elif chips:
            raise HandError(f"an action of type {kind[:10]} for {shown(chips)} is not understood")
        elif kind in _SITS_OUT:
            # A player who antes and then sits out gets no fold.
            raw.conventions = replace(raw.conventions, silent_folds=True)


def _name_posts(raw: RawHand, posts: list[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """A newcomer's post is printed as one more big blind, with any dead small blind added to it."""
    bigs = [(player, event.amount) for player, event in posts if event.verb is Verb.BIG_BLIND]
    if len(bigs) < 2:
        return posts
    full = min([chips for player, chips in bigs if chips < raw.seats[player].stack], default=bigs[0][1])
    returning = {player for player, event in posts if event.verb is Verb.SMALL_BLIND}
    due = next((player for player, chips in bigs if chips <= full and player not in returning), bigs[0][0])
    newcomers, named = dict(bigs).keys() - {due}, []
    for player, event in posts:
        if player not in newcomers or event.verb is Verb.ANTE:
            named.append((player, event))
        elif event.verb is Verb.SMALL_BLIND:
            named.append((player, event._replace(verb=Verb.DEAD)))
        elif event.amount >= 2 * full:
            named.append((player, event._replace(verb=Verb.STRADDLE)))
        else:
            named.append((player, Event(Verb.POST, min(event.amount, full))))
            named.append((player, Event(Verb.DEAD, max(0, event.amount - full))))
    return named


def _read_results(raw: RawHand, game: Element, players: list[Element], live: dict[int, int]) -> None:
    events = raw.events
    # An all-in that ends the betting turns every hand face up, whatever `muck` says.
    with_chips = sum(chips < raw.seats[at].stack for at, chips in live.items())
    tabled = with_chips < (len(live) if raw.entry else 2)
    for held in game.iterfind("round/cards[@type='Pocket']"):
        if hole := _cards(held):
            index = _seat(raw, held)
            events.append((index, Event(Verb.DEALT if index == raw.hero else Verb.HOLDS, cards=hole)))
            mucks = players[index].get("muck") == "1" and not optional_amount(players[index].get("win"))
            if index in live and len(live) > 1 and (tabled or not mucks):
                events.append((index, Event(Verb.SHOW, cards=hole)))
    for index, player in enumerate(players):
        if won := optional_amount(player.get("win")):
            events.append((index, Event(Verb.WIN, won)))
        for knockout in player.iterfind("knockout"):
            events.append((index, Event(Verb.BOUNTY, optional_amount(knockout.get("tobalance")))))
