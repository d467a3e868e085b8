"""The forced bets and actions of a PHH hand, read into events."""

import re
from decimal import Decimal

from parsers.game.errors import HandError, quoted
from parsers.game.events import TABLE, Event, RawHand, Verb
from parsers.text import money
from parsers.text.cards import cards

_STREETS = {3: Verb.FLOP, 4: Verb.TURN, 5: Verb.RIVER}
_CARD = re.compile("10.|..?")


def add_posts(raw: RawHand, antes: list[int], signed: list[Decimal]) -> None:
    blinds = [money.exact(abs(blind)) for blind in signed]
    order = [1, 0] if len(antes) == 2 else list(range(len(antes)))  # heads-up, the button posts first
    stacks = [raw.seats[player].stack for player in order]
    paid = list(map(min, antes, stacks))
    behind = [stack - ante for stack, ante in zip(stacks, paid, strict=True)]
    # Trimming gives back what no other ante matches. If all others are all-in, the ledger does that.
    most = paid.index(max(paid))
    if not raw.conventions.dead_antes and any(behind[:most] + behind[most + 1 :]):
        paid[most] = sorted(paid)[-2]
    raw.events += [(player, Event(Verb.ANTE, ante)) for player, ante in zip(order, paid, strict=True) if ante]

    # A negative blind is a newcomer's post, which has no bearing on the order of play.
    due = [at for at, blind in enumerate(signed) if blind > 0]
    verbs = {0: Verb.SMALL_BLIND, 1: Verb.BIG_BLIND}
    if len(due) == 1:
        verbs = {due[0]: Verb.BUTTON_BLIND if order[due[0]] == len(order) - 1 else Verb.BIG_BLIND}
    raw.ante = max(antes)
    raw.small_blind = blinds[0] if len(due) > 1 else 0
    raw.big_blind = blinds[max(verbs)]
    for at, player in enumerate(order):
        verb = verbs.get(at, Verb.STRADDLE if at in due and blinds[at] > raw.big_blind else Verb.POST)
        if chips := min(blinds[at], behind[at]):
            raw.events.append((player, Event(verb, chips)))


def _each(faces: str) -> list[str]:
    """A card whose rank or suit is unknown is empty."""
    return ["" if "?" in card else cards(card) for card in _CARD.findall(faces)]


def add_actions(raw: RawHand, actions: list[list[str]]) -> set[int]:
    """Add the actions to the raw hand, and give those who muck."""
    players = {f"p{index + 1}": index for index in range(len(raw.seats))}
    events, board, dealt, mucked = raw.events, list[str](), dict[str, str](), set()
    for words in actions:
        match words:
            case ["d", "dh", name, faces] if name in players:
                dealt[name] = dealt.get(name, "") + "".join(_each(faces))
                events.append((players[name], Event(Verb.DEALT, cards=dealt[name])))
            case ["d", "db", faces]:
                seen, board = len(board), board + _each(faces)
                if len(board) > 5:
                    raise HandError("more than five board cards are dealt")
                for size, street in _STREETS.items():
                    if seen < size <= len(board):
                        known = "".join(board[:size]) if all(board[:size]) else ""
                        events.append((TABLE, Event(street, cards=known)))
            case [name, "f" | "cc" as verb] if name in players:
                events.append((players[name], Event(Verb.FOLD if verb == "f" else Verb.MATCH)))
            case [name, "cbr", total] if name in players:
                events.append((players[name], Event(Verb.TOTAL, money.exact(total))))
            case [name, "sm"] if name in players:
                mucked.add(players[name])
            case [name, "sm", faces] if name in players:
                shown = dealt.get(name, "") if faces == "-" else "".join(_each(faces))
                events.append((players[name], Event(Verb.SHOW, cards=shown)))
            case _:
                raise HandError(f"the action {quoted(' '.join(words))} is not understood")
    raw.board_hidden = not all(board)
    return mucked
