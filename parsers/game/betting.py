"""The first half of the ledger: replay a raw hand's bets, and derive what each action cost and faced."""

from parsers.game.chips import shown
from parsers.game.errors import HandError
from parsers.game.events import Event, RawHand, Verb
from parsers.game.hand import STREETS, Action

_FOLD, _CHECK, _CALL, _MATCH, _TOTAL = Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.MATCH, Verb.TOTAL
_DECISIONS = frozenset({_FOLD, _CHECK, _CALL, _MATCH, _TOTAL, Verb.ADD, Verb.RAISE_BY})
_STREET_OF = {Verb.FLOP: 1, Verb.TURN: 2, Verb.RIVER: 3}
_POSTS = {
    Verb.ANTE: "ante",
    Verb.SMALL_BLIND: "small_blind",
    Verb.BIG_BLIND: "big_blind",
    Verb.BUTTON_BLIND: "button_blind",
    Verb.POST: "post",
    Verb.DEAD: "dead_blind",
    Verb.BOTH_BLINDS: "post",
    Verb.TOP_UP: "post",
    Verb.STRADDLE: "straddle",
}
LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
_NO_DECISION = (0, None, False, 0, 0, 0, None, None)
_new = tuple.__new__  # twice as fast as a NamedTuple's constructor


class Betting:
    """The state of one hand's betting. Lists go by index into the raw hand's seats."""

    def __init__(self, raw: RawHand, dealt_in: list[int]) -> None:
        count = len(raw.seats)
        self.raw = raw
        self.behind = [min(seat.stack, raw.cap) if raw.cap else seat.stack for seat in raw.seats]
        self.bets = [0] * count  # on this street
        self.put_in = [0] * count
        self.antes = [0] * count
        self.dead = [0] * count
        self.live = list(dealt_in)
        self.fold_street: dict[int, int] = {}
        self.posters: dict[Verb, list[int]] = {}
        self.full_posts: dict[Verb, int] = {}  # the size of each blind, where someone could afford it
        self.actions: list[Action] = []
        self.rest: list[tuple[int, Event]] = []  # events that are not bets
        self.acted: list[int] = []  # since the last bet or raise
        self.own_raises = [0] * count  # on this street
        self.lines = [""] * count
        self.history = ""
        self.street_stacks = [0] * count
        self.opened = False
        self.street = self.bet = self.pot = self.raises = self.callers = 0

    @property
    def big_blind(self) -> int:
        posts = self.full_posts
        return posts.get(Verb.BIG_BLIND) or posts.get(Verb.BUTTON_BLIND) or self.raw.big_blind

    @property
    def has_dead_antes(self) -> bool:
        return self.raw.conventions.dead_antes or len(self.posters.get(Verb.ANTE, ())) == 1

    def replay(self) -> None:
        for pair in self.raw.events:
            player, event = pair
            verb = event[0]
            if verb in _DECISIONS:
                self._decide(player, event)
            elif verb in _POSTS:
                self._post(player, event)
            elif verb is Verb.FORFEIT:
                self._forfeit(player)
            else:
                if verb in _STREET_OF:
                    self._deal(_STREET_OF[verb])
                elif verb is Verb.CAPPED:
                    self.behind[player] = 0
                self.rest.append(pair)
        self._close_street()

    def _post(self, player: int, event: Event) -> None:
        verb, added, _, said_all_in = event
        if verb is Verb.STRADDLE or verb is Verb.TOP_UP:
            added -= self.bets[player]
        if added <= 0:
            return
        if self.street or self.raises:
            raise HandError(f"{self._name(player)} posts after the betting has begun")
        name, live = _POSTS[verb], added
        all_in = self._pay(player, added, said_all_in)
        if verb is Verb.ANTE:
            self.antes[player] += added
            live = 0
        elif verb is Verb.DEAD or (
            verb is Verb.SMALL_BLIND and self.posters and self._is_out_of_turn(player)
        ):
            self.dead[player] += added
            verb, name, live = Verb.DEAD, "dead_blind", 0
        elif verb is Verb.BOTH_BLINDS:
            live = min(added, self.big_blind or added)
            self.dead[player] += added - live
        self.posters.setdefault(verb, []).append(player)
        if not all_in and added > self.full_posts.get(verb, 0):
            self.full_posts[verb] = added
        if live:
            self.bets[player] += live
            self.bet = max(self.bet, self.bets[player])
        row = (player, 0, name, added, 0, self.pot, all_in, len(self.live), *_NO_DECISION)
        self.actions.append(_new(Action, row))
        self.pot += added

    def _is_out_of_turn(self, player: int) -> bool:
        """Of a small blind: it is a second one, or comes from beyond the big blind when none was due."""
        raw, bigs, button = self.raw, self.posters.get(Verb.BIG_BLIND), self.raw.button
        if Verb.SMALL_BLIND in self.posters:
            return True
        if not bigs or button is None or len(self.live) < 3 or raw.conventions.seats_listed_clockwise:
            return False
        own, big = (raw.seats[each].number for each in (player, bigs[0]))
        return own != button and (own <= button, own) > (big <= button, big)

    def _decide(self, player: int, event: Event) -> None:
        verb, added, _, said_all_in = event
        if not self.opened:
            # A big blind who is all-in for less, or for nothing, still sets the full price.
            self.opened = True
            if self.raw.blinds_due and not self.street:
                self.bet = max(self.bet, self.big_blind)
        if (
            self.dead[player]
            and verb is _TOTAL
            and not self.street
            and self.raw.conventions.dead_blinds_in_raises
        ):
            self._make_live(player)
        bets, behind, live, bet = self.bets, self.behind, self.live, self.bet
        stack, own = behind[player], bets[player]
        if player not in live:
            if verb is _FOLD:
                return
            raise HandError(f"{self._name(player)} acts after folding")
        if not stack and not added and verb is not _FOLD:
            return  # some rooms print a check for a player who is all-in
        to_call = bet - own
        can_raise = False
        if stack > to_call:
            for other in live:
                if other != player and behind[other] + bets[other] > bet:
                    can_raise = True
                    break
        else:
            to_call = stack
        raises, callers, own_raise = self.raises, self.callers, self.own_raises[player]
        players, all_in = len(live), False

        if verb is _FOLD:
            # All-in but sitting out: no decision was made.
            name, decision = ("fold", "fold") if stack else ("forfeit", None)
            added = 0  # whatever stands beside it
            live.remove(player)
            self.fold_street[player] = self.street
        else:
            if added and player in self.acted:
                raise HandError(f"{self._name(player)} bets again on one street; a line may be missing")
            if verb is _TOTAL:
                added -= own
            elif verb is _MATCH:
                added = min(to_call, max(bets) - own) if not can_raise else to_call
            elif verb is Verb.RAISE_BY:
                added += bet - own
            if added:
                all_in = self._pay(player, added, said_all_in)
                bets[player] = own = own + added
            if own > bet:
                if verb is _CALL:
                    raise HandError(f"{self._name(player)} calls {shown(added)}, more than the bet")
                name = decision = "raise" if bet or not self.street else "bet"
                self.bet = own
                self.acted.clear()
            else:
                if own < bet and not all_in and own < max(bets):
                    self._count_dead_blind(player, added, to_call)
                    to_call = added
                name = decision = "call" if added else "check"
            if own > bet and can_raise:
                self.raises = self.own_raises[player] = raises + 1
                self.callers = 0
            else:
                self.callers += 1
                if own > bet:  # nobody can answer it, so the chips beyond the call come straight back
                    decision = "call" if to_call else "check"
            self.acted.append(player)
        history, line = self.history, self.lines[player]
        if decision:
            self.history = history + LETTERS[decision]
            self.lines[player] = line = line + LETTERS[decision]
        row = (
            player,
            self.street,
            name,
            added,
            to_call,
            self.pot,
            all_in,
            players,
            raises,
            decision,
            can_raise,
            callers,
            own_raise,
            self.street_stacks[player],
            line,
            history,
        )
        self.actions.append(_new(Action, row))
        self.pot += added

    def _forfeit(self, player: int) -> None:
        if player in self.live:
            self.actions.append(Action(player, 0, "forfeit", 0, 0, self.pot, False, len(self.live)))
            self.live.remove(player)
            self.fold_street[player] = 0

    def _count_dead_blind(self, player: int, added: int, to_call: int) -> None:
        """A short call is sound only if the room let an out-of-turn small blind play."""
        if self.street or added + self.dead[player] != to_call:
            raise HandError(f"{self._name(player)} puts in {shown(added)} with {shown(to_call)} to call")
        self._make_live(player)

    def _make_live(self, player: int) -> None:
        self.bets[player] += self.dead[player]
        self.dead[player] = 0
        self.bet = max(self.bet, self.bets[player])
        for at, action in enumerate(self.actions):
            if action.player == player and action.action == "dead_blind":
                self.actions[at] = action._replace(action="post")

    def _pay(self, player: int, added: int, said_all_in: bool) -> bool:
        left = self.behind[player] - added
        if left < 0 or added < 0:
            stack = shown(self.behind[player])
            raise HandError(f"{self._name(player)} puts in {shown(added)} with {stack} left to bet")
        if said_all_in and left:
            raise HandError(f"{self._name(player)} is said to be all-in with {shown(left)} left")
        self.behind[player] = left
        self.put_in[player] += added
        return not left

    def _deal(self, street: int) -> None:
        if street > self.street:
            self._close_street()
            gap, self.street = "/" * (street - self.street), street
            self.history += gap
            self.lines = [line + gap for line in self.lines]
            self.own_raises = [0] * len(self.bets)
            second = sorted([0, 0, *[self.behind[player] for player in self.live]])[-2]
            self.street_stacks = [chips if chips < second else second for chips in self.behind]
            self.bets, self.acted = [0] * len(self.bets), []
            self.bet = self.raises = self.callers = 0

    def _close_street(self) -> None:
        bets, live = self.bets, self.live
        if len(live) < 2:
            return
        highest = max(bets)
        for player in [player for player in live if bets[player] < highest and self.behind[player]]:
            if not self.raw.conventions.silent_folds:
                raise HandError(
                    f"{self._name(player)} neither folds nor calls the {STREETS[self.street]} bet"
                )
            live.remove(player)
            self.fold_street[player] = self.street

    def _name(self, player: int) -> str:
        return self.raw.seats[player].name
