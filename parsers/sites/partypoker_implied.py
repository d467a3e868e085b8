"""What partypoker's hands leave implied: who a placeholder is, old tournaments' blinds, the house's pots."""

import re
from collections import Counter, defaultdict

from parsers.game.errors import HandError
from parsers.game.events import Event, RawHand, Verb
from parsers.sites.turn_order import refuse_skipped_turn
from parsers.sites.unclear_blinds import find_big_blind

_PLACEHOLDER = re.compile(r"Player\d{1,2}")
_SEAT = re.compile(r"^[Ss]eat +(\d{1,2}): (.+) \([^()\n]*\) *$", re.M)
_SPEAKER = r"^(?!Dealt to )([^:\n]{1,40}) "  # a colon may mean chat
_ACTS = re.compile(
    _SPEAKER + r"(?:(?:folds|checks)\.? *$|(?:calls|bets|raises|is all-In) +\[|wins \W{0,2}\d|shows \[)", re.M
)
_POSTS = re.compile(_SPEAKER + r"posts (small|big) blind", re.M)
_SITS_OUT = re.compile(_SPEAKER + "is sitting out", re.M)

_DECISIONS = frozenset({Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.ADD})
_PAYMENTS = frozenset(
    {
        Verb.ANTE,
        Verb.SMALL_BLIND,
        Verb.BIG_BLIND,
        Verb.BOTH_BLINDS,
        Verb.BUTTON_BLIND,
        Verb.CALL,
        Verb.ADD,
    }
)


def with_real_names(text: str) -> str:
    """A file's first hand lists `Player3` in seat 3, and gives the real name once the cards are dealt."""
    seats = {name: int(number) for number, name in _SEAT.findall(text)}
    actors, posts = list(dict.fromkeys(_ACTS.findall(text))), _POSTS.findall(text)
    # A seated name followed by more words is not a stranger, but a line that only looks like an action.
    known = tuple(f"{name} " for name in seats)
    strangers = [name for name in (*dict(posts), *actors) if not f"{name} ".startswith(known)]
    if not strangers or not seats:
        return text

    big_blind = next((seats.get(name) for name, blind in posts if blind == "big"), None)
    absent = _SITS_OUT.findall(text)
    order = sorted(seats.keys() - absent, key=lambda name: (seats[name] <= (big_blind or 0), seats[name]))
    renamed = {listed: real for listed, real in zip(order, actors, strict=False) if listed != real}
    fits = all(listed == f"Player{seats[listed]}" for listed in renamed)
    if big_blind is None or len(order) != len(actors) or not fits or set(renamed.values()) != set(strangers):
        raise HandError(f"{strangers[0]} plays but cannot be matched to a seat, so their stack is unknown")
    return re.sub(
        r"(?m)^([Ss]eat +\d+: )?(Player\d+)(?= )",
        lambda found: (found[1] or "") + (renamed.get(found[2]) or found[2]),
        text,
    )


def complete(raw: RawHand) -> None:
    verbs = {event.verb for _, event in raw.events}
    raw.anonymous = any(_PLACEHOLDER.fullmatch(seat.name) for seat in raw.seats)
    for player, event in raw.events:
        if event.amount and event.verb in _PAYMENTS and not raw.seats[player].stack:
            raise HandError(f"{raw.seats[player].name} buys in during the hand, so their stack is unknown")
    if raw.entry and verbs.isdisjoint((Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.BUTTON_BLIND)):
        _post_blinds(raw)
    raw.big_blind = raw.big_blind or find_big_blind(raw)  # old headers give only the table's buy-in
    if not raw.entry and Verb.FINAL_STACK not in verbs:
        refuse_skipped_turn(raw)
    if Verb.CASH_OUT in verbs and Verb.FEE in verbs:
        _pay_the_house(raw)


def _post_blinds(raw: RawHand) -> None:
    """The blinds sit between the button and the first to act; if only one does, the small blind is dead.

    Tournament chips must balance exactly, so the ledger catches a wrong guess.
    """
    seats, events, button = raw.seats, raw.events, raw.button
    if button is None:
        raise HandError("there are no blinds and no button, so nobody can be said to have posted")
    playing = {p for p, e in events if e.verb in _DECISIONS or e.verb in (Verb.SHOW, Verb.HOLDS, Verb.WIN)}
    ring = sorted(playing, key=lambda player: (seats[player].number <= button, seats[player].number))
    first = next((player for player, event in events if event.verb in _DECISIONS), None)
    if len(ring) == 2 and seats[ring[1]].number == button:
        blinds = ring[::-1]
    else:
        blinds = ring[: 1 if ring[1:2] == [first] else 2]
    antes = {player: event.amount for player, event in events if event.verb is Verb.ANTE}
    sizes = ((Verb.BIG_BLIND, raw.big_blind), (Verb.SMALL_BLIND, raw.small_blind))
    at = max((at + 1 for at, (_, event) in enumerate(events) if event.verb is Verb.ANTE), default=0)
    for player, (verb, size) in zip(reversed(blinds), sizes, strict=False):
        events.insert(at, (player, Event(verb, min(size, seats[player].stack - antes.get(player, 0)))))


def _pay_the_house(raw: RawHand) -> None:
    """No line pays a pot won by a player who cashed out. It is what is left, and changes nobody's net:
    those must all agree with the printed closing balances."""
    totals: defaultdict[Verb, Counter[int]] = defaultdict(Counter)
    for player, event in raw.events:
        totals[Verb.ADD if event.verb in _PAYMENTS else event.verb][player] += event.amount
    stakes, won, cashed_out = totals[Verb.ADD], totals[Verb.WIN], totals[Verb.CASH_OUT]
    if len(stakes) < 2 or len(totals[Verb.FINAL_STACK]) < len(raw.seats):
        return
    (bettor, most), (_, matched) = stakes.most_common(2)
    kept = 0 if bettor in won or bettor in cashed_out else most - matched
    left = stakes.total() - kept - won.total() - totals[Verb.FEE].total()
    if left > 0 and len(cashed_out) > 1:
        raise HandError("several players cashed out, and the file does not say who won the pot")
    if left > 0:
        raw.events.append((min(cashed_out), Event(Verb.WIN, left)))
