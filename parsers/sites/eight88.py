"""888poker and its skins. The words are English, but numbers and cards follow the client's language."""

import re
from collections import Counter

from parsers.game.cards import each
from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Event, Fees, MostRake, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES
from parsers.sites.turn_order import refuse_skipped_turn
from parsers.text import clocks, games, money, times
from parsers.text.formats import Context
from parsers.text.lines import Layout

CONVENTIONS = Conventions(
    Uncalled.EITHER, fees=Fees.INFERRED_IF_ABSENT, most_rake=MostRake(0.067, 0, cap=5), time_zone=clocks.OWN
)

_AMOUNT = money.AMOUNT
_TITLE = re.compile(r"\*{5} (.*) Hand History for Game (\d+) \*{5}")
_LEVEL = re.compile(rf"({_AMOUNT})/({_AMOUNT}) Blinds (.*?) - \*\*\* ?(.*)")
_TABLE = re.compile(
    r"(?:Table |Tournament #(\d+) ?)(.*?)(?: ?\b(\d\d?) Max)? ?\((Real Money|[\w ]*Play[\w ]*)\)"
)
_BUTTON = re.compile(r"Seat (\d+) is the button")
_PRICE = re.compile(rf"{_AMOUNT}(?: ?\+ ?{_AMOUNT}){{0,2}}")
_FREE = re.compile(r"free(?:roll)?|gr[aá]tis|gratuit[oa]?|kostenlos|бесплатно", re.I)
_NAMELESS = re.compile(r"\nSeat \d+: +\( [^()\n]* \) *\n")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")

_RANKS = {
    **{rank: rank for rank in "23456789TJQKA"},
    "10": "T",
    "Kn": "J",
    "D": "Q",
    "E": "A",  # Swedish
    "B": "J",
    "V": "Q",
    "H": "K",  # Dutch
    "В": "J",
    "Д": "Q",
    "К": "K",
    "Т": "A",  # Russian
    "Â": "J",
    "Ä": "Q",
    "Ê": "K",
    "Ò": "A",  # the same bytes, in a file with too little Russian to tell
}
_SUITS = {**{suit: suit for suit in "cdhs"}, "Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_CARDS = {rank + suit: _RANKS[rank] + _SUITS[suit] for rank in _RANKS for suit in _SUITS}
_CARDS |= {rank + suit: _RANKS[rank] + suit for rank in ("10", *"23456789TJQKA") for suit in "pt"}
_SPANISH_SUITS = str.maketrans("cpt", "hsc")
_STAKES = frozenset({Verb.ANTE, Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.POST, Verb.CALL, Verb.ADD})


def entry(tournament_id: str, price: str) -> Entry:
    """A tournament from its printed price, such as `0,90 € + 0,10 €` or `Free`."""
    if _FREE.fullmatch(price):
        return Entry(tournament_id, buy_in=0, fee=0)
    if not _PRICE.fullmatch(price):
        return Entry(tournament_id)
    parts = [money.amount(part) for part in price.split("+")]
    fee = min(parts[1:], default=0)
    bounty = sum(parts[1:]) - fee or None
    currency = money.currency(price) or PLAY_MONEY
    return Entry(
        tournament_id, None, currency, sum(parts) - fee, fee, knockout=bool(bounty), bounty_buy_in=bounty
    )


def in_currency_of(skin: str, currency: str | None) -> str | None:
    """Ontario's dollars are Canadian."""
    return "CAD" if currency == "USD" and ".ca" in skin else currency


def _header(lines: list[str], context: Context) -> RawHand:
    title, level, table, button = (
        next(filter(None, map(pattern.fullmatch, lines)), None)
        for pattern in (_TITLE, _LEVEL, _TABLE, _BUTTON)
    )
    if not (title and level and table):
        raise HandError(f"the header is not understood: {quoted(' '.join(lines[1:3]))}")
    name, tournament = table[2], None
    if table[1]:
        price, _, number = name.partition("- Table ")
        tournament, name = entry(table[1], price.strip()), f"{table[1]} {number}".strip()
        tournament = tournament._replace(currency=in_currency_of(title[1], tournament.currency))
    currency = in_currency_of(title[1], money.currency(level[1]) or "USD")
    return RawHand(
        "888",
        title[2],
        games.game(level[3]),
        games.betting(level[3]),
        CONVENTIONS,
        currency=currency if table[4] == "Real Money" else None,
        time=times.moment(level[4]) if level[4] else None,
        small_blind=money.amount(level[1]),
        big_blind=money.amount(level[2]),
        table_name=name,
        max_seats=int(table[3]) if table[3] else None,
        button=int(button[1]) if button else None,
        entry=tournament,
    )


def _cards(text: str) -> str:
    """Spanish suits stay as they are: only the whole hand can tell that its `c` is a heart."""
    try:
        return "".join([_CARDS[card] for card in text.replace(",", " ").split()])
    except KeyError:
        raise HandError(f"the cards {quoted(text.strip())} are in a language that is not known") from None


def _tidy(text: str) -> str:
    if _NAMELESS.search(text):
        raise HandError("the players' names are blank, so their actions cannot be told apart")
    return text if text.isascii() else _DIRECTION_MARKS.sub("", text)


def _complete(raw: RawHand) -> None:
    events = raw.events
    verbs = [event.verb for _, event in events]
    if Verb.WIN in verbs and {*verbs} <= {Verb.SMALL_BLIND, Verb.FOLD, Verb.WIN}:
        raise HandError("the hand was called off before the big blind was posted")
    for at in range(verbs.index(Verb.BIG_BLIND) if Verb.BIG_BLIND in verbs else 0):
        if verbs[at] is Verb.FOLD:  # they declined to post it
            events[at] = events[at][0], Event(Verb.FORFEIT)
    if any(card[1] in "pt" for card in each("".join([event.cards for _, event in events]))):
        events[:] = [(p, event._replace(cards=event.cards.translate(_SPANISH_SUITS))) for p, event in events]
    if not raw.entry:
        refuse_skipped_turn(raw)
        _mark_returned_bet(raw)


def _mark_returned_bet(raw: RawHand) -> None:
    """Older clients pay an uncalled bet as a last side pot. If less than the rake, it would look won."""
    wins = [at for at, (_, event) in enumerate(raw.events) if event.verb is Verb.WIN]
    if len(wins) < 2:
        return
    stakes: Counter[int] = Counter()
    for player, event in raw.events:
        if event.verb in _STAKES:
            stakes[player] += event.amount
    if len(stakes) > 1:
        (bettor, most), (_, matched) = stakes.most_common(2)
        player, last = raw.events[wins[-1]]
        if player == bettor and last.amount == most - matched:
            raw.events[wins[-1]] = player, last._replace(verb=Verb.RETURNED)


LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \( ({amount}) \)",
    player=(
        " folds{fold}",
        " checks{check}",
        r" calls \[ ?{call} ?\]",
        r" (?:bets|raises) \[ ?{add} ?\]",
        r" posts ante \[ ?{ante} ?\]",
        r" posts small blind \[ ?{small_blind} ?\]",
        r" posts big blind \[ ?{big_blind} ?\]",
        r" posts dead blind \[ ?{dead} ?\+ ?{post} ?\]",
        r" (?:posts )?straddles? \[ ?{straddle} ?\]",
        r" shows \[{show}\]",
        r" mucks \[{holds}\]",
        r" collected \[ ?{win} ?\]",
        " did not show (?:his|her|their) hand",
        LEAVES,
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        r"\*\* Dealing flop \*\* \[{flop}\]",
        r"\*\* Dealing turn \*\* \[{turn}\]",
        r"\*\* Dealing river \*\* \[{river}\]",
        r"\*\* (?:Dealing down cards|Summary) \*\*",
        r"\((?:Hi|Lo): .*\)",
        r"#Game No ?:.*",  # opens the next hand
        *TABLE_NOTICES,
    ),
    separator=" ",
    needs_end=False,
    read_cards=_cards,
    tidy=_tidy,
    complete=_complete,
)
FORMATS = (
    LAYOUT.format(
        "888", "888", r"\*\*\*\*\* [^*\n]{1,40} Hand History for Game \d", hand_id=r"for Game (\d+)"
    ),
)
