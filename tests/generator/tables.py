"""Runs of hands at one table."""

import random as randomness
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.generator import layouts
from tests.generator.dealer import Deal, Seat
from tests.generator.players import SOLID, STYLES

START = datetime(2025, 9, 1, 18, tzinfo=UTC)
_SYLLABLES = [
    "ka",
    "ri",
    "mo",
    "ten",
    "sol",
    "vex",
    "lu",
    "dor",
    "pin",
    "za",
    "qui",
    "bel",
    "nor",
    "ash",
    "fen",
    "tor",
    "gal",
    "mi",
    "ro",
    "dus",
]


def population(size, seed=0):
    """Made-up screen names, each with a style."""
    random, found = randomness.Random(seed), {}
    styles = [
        STYLES[name]
        for name in ("solid",) * 4 + ("regular",) * 3 + ("rock",) * 3 + ("station", "fish", "maniac")
    ]
    while len(found) < size:
        name = "".join(random.choices(_SYLLABLES, k=random.randint(2, 3))).capitalize()
        found[name + random.choice(("", "", str(random.randint(1, 999))))] = random.choice(styles)
    return list(found.items())


def cash_table(
    seed,
    *,
    opponents=None,
    hero=SOLID,
    start=START,
    first_id=1,
    table="Larch",
    big_blind=50,
    turnover=0.01,
    size=6,
    **game,
):
    """Deals without end. `turnover` is the chance, each hand, that an opponent makes way for another."""
    random, opponents = randomness.Random(seed), opponents or population(size - 1)
    sitting = [("Hero", hero), *random.sample(opponents, size - 1)]
    random.shuffle(sitting)
    stacks, time = [100 * big_blind] * size, start
    for number in count():
        for at, (name, _) in enumerate(sitting):
            if (
                name != "Hero"
                and random.random() < turnover
                and (new := random.choice(opponents)) not in sitting
            ):
                sitting[at], stacks[at] = new, random.randint(40 * big_blind, 160 * big_blind)
            if stacks[at] < (100 if name == "Hero" else 20) * big_blind or stacks[at] > 300 * big_blind:
                stacks[at] = 100 * big_blind
        order = [(number + 1 + turn) % size for turn in range(size)]
        seats = [Seat(at + 1, sitting[at][0], stacks[at], sitting[at][1]) for at in order]
        deal = Deal(
            first_id + number, time, table, seats, big_blind // 2, big_blind, max_seats=size, **game
        ).play(random)
        for seat in seats:
            stacks[seat.number - 1] += seat.net
        time += timedelta(seconds=8 + 3 * len(deal.log))
        yield deal


def text(deals, hands, layout=layouts.pokerstars):
    return "".join(layout(next(deals)) for _ in range(hands))


def sit_and_go(seed, number, start, opponents):
    """The hands and the summary of a $10+$1 game for six, played until the hero is out or has won."""
    random, prizes = randomness.Random(seed), {1: "$39.00", 2: "$21.00"}
    left = [
        [at + 1, name, 1500, style]
        for at, (name, style) in enumerate([("Hero", SOLID), *random.sample(opponents, 5)])
    ]
    hands, out, time = [], [], start
    while len(left) > 1 and "Hero" not in out:
        level = min(len(hands) // 9, 19)
        big = round(20 * 1.45**level / 10) * 10
        left = left[1:] + left[:1]
        deal = Deal(
            number * 1000 + len(hands),
            time,
            f"{number} 1",
            [Seat(*row) for row in left],
            big // 2,
            big,
            ante=big // 10 * (level > 2),
            tournament=number,
        )
        deal.play(random)
        results = []
        for seat in sorted(deal.seats, key=lambda seat: seat.stack):
            if not seat.stack + seat.net:
                place = 6 - len(out)
                out.append(seat.name)
                results.append(
                    f"{seat.name} finished the tournament in {_ordinal(place)} place"
                    + (f" and received {prizes[place]}." if place in prizes else "")
                )
        left = [
            [seat.number, seat.name, seat.stack + seat.net, seat.style]
            for seat in deal.seats
            if seat.name not in out
        ]
        results += [f"{left[0][1]} wins the tournament and receives {prizes[1]} - congratulations!"] * (
            len(left) == 1
        )
        hands.append(
            layouts.pokerstars(deal, level).replace(
                "*** SUMMARY ***", "\n".join([*results, "*** SUMMARY ***"])
            )
        )
        time += timedelta(seconds=8 + 2 * len(deal.log))
    order = [row[1] for row in left] + out[::-1]
    rows = [
        f"  {place}: {name} (Canada), "
        + ("still playing" if place <= len(left) > 1 else prizes.get(place, ""))
        for place, name in enumerate(order, 1)
    ]
    head = (
        f"PokerStars Tournament #{number}, No Limit Hold'em\nBuy-In: "
        "$10.00/$1.00 USD\n6 players\nTotal Prize Pool: $60.00 USD"
    )
    finish = f"You finished in {_ordinal(order.index('Hero') + 1)} place."
    return "".join(hands), "\n".join(
        [head, f"Tournament started {layouts.stars_time(start)}", "", *rows, "", finish, "", ""]
    )


def _ordinal(place):
    return f"{place}{('st', 'nd', 'rd')[place - 1] if place < 4 else 'th'}"
