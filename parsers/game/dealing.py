"""The cards of a hand, gathered from every line that mentions them and checked against each other."""

import re
from collections.abc import Collection

from parsers.game.cards import each, whole_length
from parsers.game.errors import HandError
from parsers.game.events import Event, Verb

_TWO_CHARACTERS = re.compile("..").findall
_BOARD_LENGTH = {Verb.FLOP: 6, Verb.TURN: 8, Verb.RIVER: 10}
_HOLE_CARDS = {"holdem": 2, "shortdeck": 2, "omaha": 6, "omaha_hilo": 6}
CARD_VERBS = frozenset({*_BOARD_LENGTH, Verb.BOARD, Verb.OTHER_BOARD, Verb.DEALT, Verb.HOLDS, Verb.SHOW})


class Cards:
    __slots__ = ("board", "dealt_to", "hole", "other_boards", "showed")

    def __init__(self, events: list[tuple[int, Event]]) -> None:
        self.board = ""
        self.other_boards: list[str] = []
        self.hole: dict[int, str] = {}
        self.dealt_to: list[int] = []
        self.showed: dict[int, int] = {}  # the most characters of cards that a player turned up
        for player, event in events:
            if event[2]:
                self._note(player, event[0], event[2])

    def _note(self, player: int, verb: Verb, cards: str) -> None:
        if verb in _BOARD_LENGTH:
            length = _BOARD_LENGTH[verb]
            if len(cards) == length:
                self._see_board(cards)
            elif len(cards) == 2 and len(self.board) == length - 2:
                self.board += cards
        elif verb is Verb.BOARD:
            self._see_board(cards)
        elif verb is Verb.OTHER_BOARD:
            self.other_boards.append(cards)
        else:
            known = self.hole.setdefault(player, cards)
            if known != cards:
                self.hole[player] = "".join(dict.fromkeys(each(known + cards)))
            if verb is Verb.SHOW:
                self.showed[player] = max(len(cards), self.showed.get(player, 0))
            elif verb is Verb.DEALT and player not in self.dealt_to:
                self.dealt_to.append(player)

    def _see_board(self, cards: str) -> None:
        if cards.startswith(self.board):
            self.board = cards
            return
        shared = min(len(cards), len(self.board))
        if set(each(cards[:shared])) != set(each(self.board[:shared])):  # some rooms sort the flop
            raise HandError(f"the board is given both as {self.board} and as {cards}")
        self.board += cards[shared:]

    def checked_game(self, game: str, from_cards: bool) -> str:
        """The game, once the cards are known to fit it and to come from one deck."""
        most = len(max(self.hole.values(), key=len)) // 2 if self.hole else 0
        if from_cards and game == "holdem" and most >= 4:
            game = "omaha"
        if most > _HOLE_CARDS[game]:
            raise HandError(f"a player holds {most} different cards, too many for this game")
        if len(self.board) not in (0, 6, 8, 10):
            raise HandError(f"the board {self.board} has the wrong number of cards")
        seen = _TWO_CHARACTERS(self.board + "".join(self.hole.values()))
        if len(set(seen)) < len(seen):
            raise HandError(f"the card {max(seen, key=seen.count)} is dealt twice")
        if game == "shortdeck" and any(card[0] in "2345" for card in seen):
            raise HandError("a card below a six is dealt from a short deck")
        return game

    def showed_whole(self, game: str) -> Collection[int]:
        """Those who turned up all their cards, and not just one or two."""
        if not self.showed:
            return ()
        whole = max(whole_length(game), *map(len, self.hole.values()))
        return [player for player, shown in self.showed.items() if shown >= whole]

    def reruns(self) -> tuple[str, ...]:
        """The other boards in full; some rooms print only the cards that differ."""
        board = self.board
        return tuple([board[: max(0, len(board) - len(other))] + other for other in self.other_boards])
