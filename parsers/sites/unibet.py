"""Unibet's exports: the layout of 2021, and that of 2026, which differs in its header and marks the hero."""

import re
from dataclasses import replace

from parsers.game.errors import HandError, quoted
from parsers.game.events import Conventions, Fees, PrintedPot, RawHand, Uncalled, Verb
from parsers.game.hand import PLAY_MONEY, Entry
from parsers.sites.table_notices import LEAVES, TABLE_NOTICES, mark_if_called_off
from parsers.text import games, money, times
from parsers.text.formats import Block, Context
from parsers.text.lines import Layout

# The summary gives every net, so the amounts can be left to tell what the pot includes.
CONVENTIONS = Conventions(Uncalled.EITHER, PrintedPot.EITHER, Fees.INFERRED_IF_ABSENT)

_AMOUNT = money.AMOUNT
_HEADER = re.compile(
    rf"(?:Unibet Hand|Game) #(?P<id>\d+)[:,]?(?P<title>.*?) - (?P<small>{_AMOUNT})/(?P<big>{_AMOUNT})"
    r"(?:/[\d.,]+| \([^()]*\)| Ante \S+)? - (?P<game>.*?)(?: - .*)? - (?:(?P<zone>[A-Z]\S*) )?"
    r"(?P<clock>\d\d?:\d\d:\d\d) (?P<day>[\d/.-]{8,10})(?: (?P<late_zone>\S+))?"
)
_TOURNAMENT = re.compile(r"Tournament #(\d+),? ?(.*)")
_PRICE = re.compile(rf"{_AMOUNT}(?: ?\+ ?{_AMOUNT}){{0,2}}")
_TABLE = re.compile(r'Table "(.*)"(?: (\d+)-max)?.*')
_ACCOUNT = re.compile(r"\[Unibet_\w+\]")  # follows the alias of whoever exported the hand
_HERO = re.compile(rf"^ *Seat (\d+): .*{_ACCOUNT.pattern} \(", re.M)
_STACK = re.compile(r"^ *Seat \d+: .*\(([^()\n]*)\)", re.M)
_BUTTON = re.compile(r"^ *(.+) has the button *$", re.M)
_SECTION = re.compile(r"\n=== [A-Z ]+ ===")


def _entry(number: str, price: str) -> Entry:
    if price.lower().startswith("free"):
        return Entry(number, buy_in=0, fee=0)
    if not _PRICE.fullmatch(price):
        return Entry(number)
    parts = [money.amount(part) for part in price.split("+")]
    fee = min(parts[1:], default=0)
    return Entry(number, None, money.currency(price) or PLAY_MONEY, sum(parts) - fee, fee)


def _header(lines: list[str], context: Context) -> RawHand:
    found = _HEADER.fullmatch(lines[0])
    if not found:
        raise HandError(f"the first line is not understood: {quoted(lines[0])}")
    title, table = found["title"].strip(), next(filter(None, map(_TABLE.fullmatch, lines)), None)
    tournament, betting = _TOURNAMENT.match(title), games.betting(found["game"])
    if not tournament and title.startswith("Tournament"):
        raise HandError("the tournament's number is missing")
    return RawHand(
        "unibet",
        found["id"],
        games.game(found["game"]),
        betting,
        CONVENTIONS,
        time=times.moment(f"{found['day']} {found['clock']}", found["zone"] or found["late_zone"] or ""),
        small_blind=money.amount(found["small"]),
        big_blind=money.amount(found["big"]),
        table_name=table[1] if table else None if tournament else title.removeprefix("Table ") or None,
        max_seats=int(table[2]) if table and table[2] else None,
        entry=_entry(*tournament.groups()) if tournament else None,
    )


def _tidy(text: str) -> str:
    return _ACCOUNT.sub("", _SECTION.split(text, maxsplit=1)[0])


def _read(block: Block, context: Context) -> RawHand:
    raw = LAYOUT.read(block, context)
    stack, button = _STACK.search(block.text), _BUTTON.search(block.text)
    raw.currency = money.currency(stack[1]) if stack else None
    dealer = _ACCOUNT.sub("", button[1]) if button else None
    raw.button = next((seat.number for seat in raw.seats if seat.name == dealer), None)
    if len(marked := _HERO.findall(block.text)) == 1:
        raw.hero = [seat.number for seat in raw.seats].index(int(marked[0]))
    # Cards that an opponent goes on to show are printed with the deal, too.
    dealt = {player: at for at, (player, event) in enumerate(raw.events) if event.verb is Verb.DEALT}
    for player, at in dealt.items():
        if player != raw.hero and len(dealt) > 1:
            raw.events[at] = player, raw.events[at][1]._replace(verb=Verb.HOLDS)
    return raw


_SYMBOL = f"[{''.join(money.SYMBOLS)}]?"
LAYOUT = Layout(
    header=_header,
    seat=r"Seat (\d{1,2}): (.+) \(({amount})\)(?:,? \(?(?:is )?sitting out\)?)?",
    player=(
        " folds{fold}",
        " checks{check}",
        " calls {call}{all_in}",
        " bets {add}{all_in}",
        " raises (?:{amount} )?to {total}{all_in}",
        " posts (?:the )?ante {ante}{all_in}",
        " posts small blind {small_blind}{all_in}",
        " posts big blind {big_blind}{all_in}",
        " posts small (?:&|and) big blinds {both_blinds}{all_in}",
        " posts (?:new player's |missed big )blind {post}{all_in}",
        r" shows \[{show}\].*",
        r" mucks \[{holds}\].*",
        r" wins {win}(?: from (?:the )?(?:main |side )?pot(?: \d+)?)?",
        " has the button",
        LEAVES,
    ),
    table=(
        r"Dealt to {name} \[{dealt}\]",
        "Dealt in {name}{holds}",
        r"\*\*\* Flop \*\*\* \[{flop}\]",
        r"\*\*\* Turn \*\*\* \[{turn}\]",
        r"\*\*\* River \*\*\* \[{river}\]",
        r"\*\*\* .*",
        r"Uncalled bet \(?{returned}\)? returned to {name}",
        "Uncalled bet returned to {name}: {returned}",
        r"Total pot {pot}(?: (?:Main|Side) pot.*?)?(?:(?: \|)? Rake {fee})?{end}",
        ".{1,40} has the button",
        *TABLE_NOTICES,
    ),
    summary=(
        f": bet {{amount}} and won {{amount}}, net result: (?:{_SYMBOL}-{{summary_loss}}|{{summary_gain}})",
    ),
    separator=" ",
    tidy=_tidy,
    complete=mark_if_called_off,
)
FORMATS = (
    replace(LAYOUT.format("unibet", "unibet", r"Unibet Hand #\d"), read=_read),
    # Other rooms put their name before the same words.
    replace(
        LAYOUT.format("unibet.old", "unibet", r"Game #(?<!\w Game #)\d+: (?:Table|Tournament) "), read=_read
    ),
)
