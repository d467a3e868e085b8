"""The betting. It is the same whichever cards come, so one tree serves every run-out."""

from collections import deque
from dataclasses import dataclass, field, replace

from tracker.errors import UsageError
from tracker.solver.spot import Spot

FOLDED, SHOWDOWN, DEAL = -1, -2, -3  # in place of a player to act
MOST_NODES = 60_000
_ALIKE = 1.25  # a listed size this near to the one really used gives way to it


@dataclass(slots=True)
class Node:
    actor: int
    street: int  # counted from the spot's first
    put_in: tuple[float, float]  # since the spot began
    level: float = 0  # what both had put in when this street began
    action: str = ""  # that led here
    to: float = 0  # that action's total for the street
    folder: int = -1
    follows: int | None = 0  # how many actions of the played line led here; None off it
    children: list["Node"] = field(default_factory=list)
    number: int = 0

    @property
    def is_wager(self) -> bool:
        return self.action in ("bet", "raise")

    @property
    def name(self) -> str:
        """As a line has it: check, bet330."""
        return self.action + f"{self.to:.2f}".rstrip("0").rstrip(".") if self.is_wager else self.action


class TooLargeError(UsageError):
    pass


def _played_next(spot: Spot, node: Node) -> tuple[str, float]:
    """The action that was really taken here, if any, and its total."""
    if node.follows is None or node.follows >= len(spot.played):
        return "", 0
    action, total = spot.played[node.follows]
    return action, min(total, spot.stack - node.level)


def _totals(spot: Spot, node: Node) -> list[float]:
    """That the player may bet or raise to."""
    own, theirs = (node.put_in[each] - node.level for each in (node.actor, 1 - node.actor))
    most, pot = spot.stack - node.level, spot.pot + 2 * (node.level + theirs)
    if theirs >= most:
        return []
    found = {
        min(most, theirs + max(share * pot, theirs - own)) for share in (spot.raises if theirs else spot.bets)
    }
    action, used = _played_next(spot, node)
    if action in ("bet", "raise"):
        found = {used, *(to for to in found if not 1 / _ALIKE < to / used < _ALIKE)}
    return sorted({most if to > most * (1 - 1e-6) else to for to in found})


def _children(spot: Spot, node: Node, streets: int) -> list[Node]:
    is_last, other = node.street == streets - 1, 1 - node.actor
    if node.actor == DEAL:
        is_all_in = node.put_in[0] >= spot.stack * (1 - 1e-9)
        running_out = SHOWDOWN if node.street + 2 == streets else DEAL
        actor = running_out if is_all_in else 0
        return [Node(actor, node.street + 1, node.put_in, node.put_in[0], follows=node.follows)]
    if node.actor < 0:
        return []
    played, used = _played_next(spot, node)

    def after(action: str, to: float, actor: int) -> Node:
        put_in = (node.level + to, node.put_in[1]) if other else (node.put_in[0], node.level + to)
        is_played = action == played and (
            action not in ("bet", "raise") or abs(used - to) < 1e-6 * spot.stack
        )
        follows = (node.follows or 0) + 1 if is_played else None
        return Node(actor, node.street, put_in, node.level, action, to, follows=follows)

    own, theirs = (node.put_in[each] - node.level for each in (node.actor, other))
    closed = SHOWDOWN if is_last else DEAL
    if theirs > own:
        found = [replace(after("fold", own, FOLDED), folder=node.actor), after("call", theirs, closed)]
    else:
        found = [after("check", 0, closed if node.actor else other)]
    return [*found, *(after("raise" if theirs else "bet", to, other) for to in _totals(spot, node))]


def build(spot: Spot) -> list[Node]:
    """Street by street, each node before its children, and siblings together."""
    streets, found = 6 - len(spot.board) // 2, list[Node]()
    waiting = [deque[Node]() for _ in range(streets)]
    waiting[0].append(Node(0, 0, (0, 0)))
    for queue in waiting:
        while queue:
            node = queue.popleft()
            node.number = len(found)
            node.children = _children(spot, node, streets)
            found.append(node)
            for child in node.children:
                waiting[child.street].append(child)
            if len(found) > MOST_NODES:
                raise TooLargeError(f"That tree has over {MOST_NODES:,} lines of betting.")
    return found


def payoffs(spot: Spot, node: Node, player: int) -> tuple[float, float]:
    """What the player makes from the spot on, by winning and by losing here."""
    matched = min(node.put_in)
    winning = spot.pot + matched - min(spot.rake * (spot.pot + 2 * matched), spot.rake_cap)
    if node.actor == FOLDED:
        return (-matched, -matched) if node.folder == player else (winning, winning)
    return winning, -matched
