"""Deal and settle one hand. Amounts are whole cents or chips."""

from dataclasses import dataclass, field
from datetime import datetime

from parsers.game.strength import low, strength
from tests.generator import players
from tests.generator.players import Style
from tracker.odds.cards import deck


@dataclass
class Seat:
    number: int
    name: str
    stack: int
    style: Style
    cards: str = ""
    put_in: int = 0
    bet: int = 0
    won: int = 0
    folded_on: int | None = None
    shows: bool = False

    @property
    def behind(self):
        return self.stack - self.put_in

    @property
    def net(self):
        return self.won - self.put_in


@dataclass
class Deal:
    """`seats` go clockwise and end with the button. `log` holds (seat, verb, chips added, street total)."""

    id: int
    time: datetime
    table: str
    seats: list[Seat]
    small_blind: int
    big_blind: int
    hero: str = "Hero"
    ante: int = 0
    game: str = "holdem"
    hole_cards: int = 2
    tournament: int | None = None
    max_seats: int = 6
    board: str = ""
    rake: int = 0
    log: list = field(default_factory=list)
    awards: list = field(default_factory=list)  # (seat, chips, pot number)

    @property
    def live(self):
        return [seat for seat in self.seats if seat.folded_on is None]

    @property
    def pot(self):
        return sum(seat.put_in for seat in self.seats)

    @property
    def blinds(self):
        return self.seats[::-1] if len(self.seats) == 2 else self.seats[:2]

    def play(self, random):
        size = self.hole_cards
        cards = random.sample(deck(self.game), len(self.seats) * size + 5)
        for seat in self.seats:
            seat.cards, cards = "".join(cards[:size]), cards[size:]
        for seat in self.seats if self.ante else ():
            self._pay(seat, "ante", self.ante)
            seat.bet = 0
        for seat, verb, chips in zip(
            self.blinds, ("small blind", "big blind"), (self.small_blind, self.big_blind), strict=True
        ):
            if seat.behind:
                self._pay(seat, verb, chips)
        self.log.append((None, "hole cards", 0, 0))
        leader = None
        for street, shown in enumerate((0, 3, 4, 5)):
            if street:
                self.board = "".join(cards[:shown])
                self.log.append((None, "street", street, 0))
            leader = self._betting_round(street, leader, random)
            if len(self.live) == 1:
                break
        self._award()
        return self

    def _pay(self, seat, verb, chips):
        chips = min(chips, seat.behind)
        seat.put_in, seat.bet = seat.put_in + chips, seat.bet + chips
        self.log.append((seat, verb + "!" * (not seat.behind), chips, seat.bet))

    def _betting_round(self, street, leader, random):
        first = 0 if street else self.seats.index(self.blinds[1]) + 1
        waiting = self.seats[first:] + self.seats[:first]
        price, step, raises, new_leader = 0 if street else self.big_blind, self.big_blind, 0, None
        while waiting and len(self.live) > 1:
            seat = waiting.pop(0)
            rivals = [other for other in self.live if other is not seat]
            has_rival = any(other.behind for other in rivals)
            if (
                seat.folded_on is not None
                or not seat.behind
                or (not has_rival and seat.bet >= max(o.bet for o in rivals))
            ):
                continue
            to_call = min(price - seat.bet, seat.behind)
            short = seat.stack < 14 * self.big_blind
            chips = None
            if seat.style.decide:
                choice, chips = seat.style.decide(self, seat, random)
            elif street:
                value = players.worth(self.game, seat.cards, self.board)
                choice = players.after_flop(
                    seat.style, value, to_call, self.pot, raises, seat is leader, random
                )
            else:
                lateness = 1 if seat in self.blinds else self.seats.index(seat) / len(self.seats)
                choice = players.before_flop(
                    seat.style, seat.cards, raises, lateness, to_call / seat.behind, short, random
                )
            if choice == "raise" and seat.behind > to_call and any(o.behind + o.bet > price for o in rivals):
                share = random.choice((0.33, 0.5, 0.5, 0.7, 0.7, 1)) if street else 0.62 + 0.2 * bool(raises)
                by = max(step, round((self.pot + to_call) * share))
                if self.hole_cards == 2 and (
                    short or raises > 1 + (random.random() < 0.7) or to_call + by > 0.55 * seat.behind
                ):
                    by = seat.behind
                by = by if chips is None else max(step, chips - to_call)
                self._pay(seat, f"raises {price}" if price else "bets", to_call + by)
                step, price, raises, new_leader = max(step, seat.bet - price), seat.bet, raises + 1, seat
                at = self.seats.index(seat)
                waiting = self.seats[at + 1 :] + self.seats[:at]
            elif choice == "fold" and to_call:
                seat.folded_on = street
                self.log.append((seat, "folds", 0, 0))
            else:
                self._pay(seat, "calls" if to_call else "checks", to_call)
        second, top = sorted(self.seats, key=lambda seat: seat.put_in)[-2:]
        if excess := top.put_in - second.put_in:
            top.put_in -= excess
            self.log.append((top, "returned", excess, 0))
        for seat in self.seats:
            seat.bet = 0
        return new_leader

    def _award(self):
        if not self.tournament and self.board:
            self.rake = min(self.pot // 20, 3 * self.big_blind)
        live, owed, below = self.live, self.rake, 0
        levels = sorted({seat.put_in for seat in live})
        for number, level in enumerate(levels):
            top = level if level < levels[-1] else self.pot
            size = sum(max(0, min(seat.put_in, top) - below) for seat in self.seats)
            size, owed, below = size - min(owed, size), owed - min(owed, size), level
            contenders = [seat for seat in live if seat.put_in >= level]
            rankings = [lambda seat: strength(self.game, seat.cards, self.board) if len(live) > 1 else 0]
            if (
                self.game == "omaha_hilo"
                and len(live) > 1
                and any(low(seat.cards, self.board) for seat in contenders)
            ):
                rankings.append(lambda seat: low(seat.cards, self.board))
            for half, ranking in enumerate(rankings):
                best = max(map(ranking, contenders))
                winners = [seat for seat in contenders if ranking(seat) == best]
                part = (size + (len(rankings) - 1 - half)) // len(rankings)
                for place, seat in enumerate(winners):
                    chips = (part + len(winners) - 1 - place) // len(winners)
                    seat.won += chips
                    self.awards += [(seat, chips, number if len(levels) > 1 else None)] * bool(chips)
        all_in = any(not seat.behind for seat in live)
        for seat in live if len(live) > 1 else ():
            seat.shows = all_in or bool(seat.won) or seat is live[0]
