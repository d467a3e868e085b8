"""Write a deal as PokerStars or GGPoker would."""

from zoneinfo import ZoneInfo

from parsers.game.cards import each
from parsers.game.strength import describe, strength

_STREETS = ("before Flop", "on the Flop", "on the Turn", "on the River")
_GAMES = {
    "holdem": "Hold'em No Limit",
    "shortdeck": "6+ Hold'em No Limit",
    "omaha": "Omaha Pot Limit",
    "omaha_hilo": "Omaha Hi/Lo Pot Limit",
}
_LEVELS = [
    "I",
    "II",
    "III",
    "IV",
    "V",
    "VI",
    "VII",
    "VIII",
    "IX",
    "X",
    "XI",
    "XII",
    "XIII",
    "XIV",
    "XV",
    "XVI",
    "XVII",
    "XVIII",
    "XIX",
    "XX",
]
_PARIS, _NEW_YORK = ZoneInfo("Europe/Paris"), ZoneInfo("America/New_York")


def _cards(text):
    return f"[{' '.join(each(text))}]"


def stars_time(time):
    local, eastern = time.astimezone(_PARIS), time.astimezone(_NEW_YORK)
    return (
        f"{local:%Y/%m/%d} {local.hour}:{local:%M:%S} CET [{eastern:%Y/%m/%d} "
        f"{eastern.hour}:{eastern:%M:%S} ET]"
    )


def pokerstars(deal, level=0):
    def money(chips):
        return str(chips) if deal.tournament else f"${chips / 100:.2f}".removesuffix(".00")

    game = (f"{deal.hole_cards} Card " if deal.hole_cards > 4 else "") + _GAMES[deal.game]
    blinds = f"{money(deal.small_blind)}/{money(deal.big_blind)}"
    about = (
        f"Tournament #{deal.tournament}, $10+$1 USD {game} - Level {_LEVELS[level]} ({blinds})"
        if deal.tournament
        else f" {game} ({blinds} USD)"
    )
    return _hand(deal, f"PokerStars Hand #{deal.id}: {about} - {stars_time(deal.time)}", money, gg=False)


def ggpoker(deal):
    def money(chips):
        return f"${chips / 100:,.2f}".rstrip("0").rstrip(".")

    about = f"{_GAMES[deal.game]} ({money(deal.small_blind)}/{money(deal.big_blind)})"
    return _hand(deal, f"Poker Hand #HD{deal.id}: {about} - {deal.time:%Y/%m/%d %H:%M:%S}", money, gg=True)


def _action(deal, seat, verb, chips, total, money):
    verb, all_in = verb.rstrip("!"), " and is all-in" * verb.endswith("!")
    if verb == "street":
        name, board = ("FLOP", "TURN", "RIVER")[chips - 1], deal.board[: 4 + 2 * chips]
        return f"*** {name} *** " + (
            _cards(board) if chips == 1 else f"{_cards(board[:-2])} {_cards(board[-2:])}"
        )
    if verb == "returned":
        return f"Uncalled bet ({money(chips)}) returned to {seat.name}"
    if verb.startswith("raises"):
        return f"{seat.name}: raises {money(total - int(verb.split()[1]))} to {money(total)}{all_in}"
    verb = {"ante": "posts the ante", "small blind": "posts small blind", "big blind": "posts big blind"}.get(
        verb, verb
    )
    return f"{seat.name}: {verb}" + (f" {money(chips)}{all_in}" if chips else "")


def _hand(deal, header, money, gg):
    seats = sorted(deal.seats, key=lambda seat: seat.number)
    lines = [header, f"Table '{deal.table}' {deal.max_seats}-max Seat #{deal.seats[-1].number} is the button"]
    lines += [f"Seat {seat.number}: {seat.name} ({money(seat.stack)} in chips)" for seat in seats]
    for entry in deal.log:
        if entry[1] == "hole cards":
            lines.append("*** HOLE CARDS ***")
            lines += [
                f"Dealt to {s.name} " + _cards(s.cards) * (s.name == deal.hero)
                for s in seats
                if gg or s.name == deal.hero
            ]
        else:
            lines.append(_action(deal, *entry, money))
    made = {
        seat.name: describe(deal.game, strength(deal.game, seat.cards, deal.board))
        for seat in deal.live
        if len(deal.live) > 1
    }
    lines += ["*** SHOW DOWN ***"] * bool(made and not gg)
    for seat in deal.live if made else ():
        lines.append(
            f"{seat.name}: shows {_cards(seat.cards)} ({made[seat.name]})"
            if seat.shows or gg
            else f"{seat.name}: mucks hand"
        )
    lines += ["*** SHOWDOWN ***"] * gg
    for seat, chips, number in reversed(deal.awards):
        lines.append(
            f"{seat.name} collected {money(chips)} from "
            f"{'' if gg or number is None else 'side ' if number else 'main '}pot"
        )
    lines += [f"{deal.live[0].name}: doesn't show hand"] * (not made and not gg)
    fees = " | Jackpot $0 | Bingo $0 | Fortune $0 | Tax $0" * gg
    lines += ["*** SUMMARY ***", f"Total pot {money(deal.pot)} | Rake {money(deal.rake)}{fees}"]
    lines += [f"Board {_cards(deal.board)}"] * bool(deal.board)
    for seat in seats:
        roles = zip((deal.seats[-1], *deal.blinds), ("button", "small blind", "big blind"), strict=True)
        line = f"Seat {seat.number}: {seat.name}" + "".join(
            f" ({role})" for holder, role in roles if holder is seat
        )
        if seat.folded_on is not None:
            line += f" folded {_STREETS[seat.folded_on]}" + " (didn't bet)" * (seat.put_in <= deal.ante)
        elif not made:
            line += f" collected ({money(seat.won)})"
        elif seat.shows or gg:
            result = f"won ({money(seat.won)})" if seat.won else "lost"
            line += f" showed {_cards(seat.cards)} and {result} with {made[seat.name]}"
        else:
            line += f" mucked {_cards(seat.cards)}"
        lines.append(line)
    return "\n".join(lines) + "\n\n\n\n"
