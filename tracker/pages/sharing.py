"""A hand as plain text for a forum or a coach."""

from decimal import Decimal

from parsers.game.cards import each
from parsers.game.hand import STREETS
from reports import wording
from tracker.analysis import hindsight, pots
from tracker.queries.one_hand import Row, StoredHand

VERBS = {
    "ante": "antes",
    "small_blind": "posts the small blind",
    "big_blind": "posts the big blind",
    "button_blind": "posts the button blind",
    "post": "posts",
    "dead_blind": "posts a dead blind",
    "straddle": "straddles",
    "fold": "folds",
    "forfeit": "is away, and folds",
    "check": "checks",
    "call": "calls",
    "bet": "bets",
    "raise": "raises to",
    "return": "takes back",
}


def shown_name(player: Row) -> str:
    """Without the hand's id, which keeps anonymous players apart in the database."""
    return str(player["player"].rpartition(" #")[0] if player["is_anonymous"] else player["player"])


def stand_in(player: Row) -> str:
    return "Hero" if player["is_hero"] else str(player["position"])


def title(hand: Row) -> str:
    stakes = wording.stakes(hand["small_blind"], hand["big_blind"])
    money = wording.money_kind(hand["kind"], hand["currency"])
    return f"{hand['betting'].upper()} {wording.game(hand['game'])} {stakes}, {money}"


def as_text(
    stored: StoredHand, *, in_bb: bool, hide_names: bool, hide_result: bool, before_step: int = 0
) -> str:
    """With the result hidden it stops just before the hero's last decision, and shows only their cards."""
    hand = stored.hand
    names = {p["player"]: stand_in(p) if hide_names else shown_name(p) for p in stored.players}
    hero = next((p for p in stored.players if p["is_hero"]), None)

    def amount(chips: Decimal | float | None) -> str:
        if chips is None:
            return "unknown"
        in_blinds = wording.number(float(chips) / float(hand["big_blind"]), 1).removesuffix(".0")
        return f"{in_blinds} bb" if in_bb else wording.money(chips, hand["currency"])

    def spaced(cards: str) -> str:
        return " ".join(each(cards))

    lines = [f"{title(hand)}, {wording.count(hand['players'], 'player')}"]
    lines += [
        f"{p['position']}: {names[p['player']]} ({amount(p['stack'])})".replace(f": {p['position']} (", " (")
        for p in stored.players
    ]
    lines += [f"{names[hero['player']]} has {spaced(hero['cards'])}"] if hero and hero["cards"] else []
    own = [
        a["step"]
        for a in stored.actions
        if a["action"] in hindsight.DECISIONS and (not hero or a["player"] == hero["player"])
    ]
    street, bets = "", dict.fromkeys(names, Decimal(0))
    for action in stored.actions:
        kind, name = action["action"], action["player"]
        if action["street"] != street:
            street, bets = action["street"], dict.fromkeys(names, Decimal(0))
            dealt = f" ({amount(action['pot_before'])}): {spaced(hindsight.board_on(stored, street) or '')}"
            lines += ["", street.capitalize() + dealt * (street != STREETS[0])]
        if hide_result and own and action["step"] == (before_step or own[-1]):
            return "\n".join([*lines, f"{names[name]}?"])
        bets[name] += action["amount"] * (kind not in ("ante", "dead_blind"))
        chips = bets[name] if kind == "raise" else abs(action["amount"])
        lines.append(
            f"{names[name]} {VERBS[kind]}{f' {amount(chips)}' * bool(chips)}{' and is all-in' * action['all_in']}"
        )
    if hide_result:
        return "\n".join(lines)
    lines += ["", *(f"Board: {spaced(board)}" for board in pots.boards(stored) if board)]
    lines += [
        f"{names[p['player']]} had {spaced(p['cards'])}"
        for p in stored.players
        if p["cards"] and p["at_showdown"]
    ]
    for award in pots.awards(stored):
        winner = names[stored.players[award.player]["player"]]
        lines.append(
            f"{award.pot}: {winner} wins {amount(award.amount)}{f' with {award.hand}' * bool(award.hand)}"
        )
    return "\n".join(lines)
