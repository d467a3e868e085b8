"""Faults that balance. Where rake is not printed, or money moves beside the pot, a lost or doubled line
can leave every sum right. These checks hold the hand against the rules, and against what it says twice."""

from collections.abc import Sequence

from parsers.game.betting import Betting
from parsers.game.chips import shown
from parsers.game.errors import HandError
from parsers.game.events import Fees, Verb
from parsers.game.payout import Payout, Sums, most_fees

_ONCE_EACH = frozenset(
    {
        Verb.ANTE,
        Verb.SMALL_BLIND,
        Verb.BIG_BLIND,
        Verb.BUTTON_BLIND,
        Verb.POST,
        Verb.DEAD,
        Verb.BOTH_BLINDS,
        Verb.CASH_OUT,
        Verb.DEAL_GAIN,
        Verb.DEAL_LOSS,
        Verb.HOUSE,
    }
)
_SAID_TWICE = frozenset(
    {
        Verb.FINAL_STACK,
        Verb.SUMMARY_PUT_IN,
        Verb.SUMMARY_GAIN,
        Verb.SUMMARY_LOSS,
        Verb.SUMMARY_DEAL_LOSS,
        Verb.SUMMARY_CASHED_OUT,
        Verb.SUMMARY_SMALL_BLIND,
    }
)


def cross_check(
    betting: Betting, sums: Sums, payout: Payout, ring: Sequence[int], positions: Sequence[str]
) -> None:
    """`ring` is the players in their order after the flop, and `positions` goes with it."""
    _check_repeats(betting)
    if betting.raw.conventions.fees is not Fees.PRINTED:
        _check_posts(betting, ring, positions)
        _check_side_pots(betting, payout)
    for verb in _SAID_TWICE.intersection(sums):
        for player, said in sums[verb].items():
            if fault := _disagreement(betting, sums, payout, verb, player, said):
                raise HandError(f"{betting.raw.seats[player].name} {fault}")


def _check_repeats(betting: Betting) -> None:
    is_one_pot = len(betting.live) == 1 and betting.raw.conventions.fees is not Fees.PRINTED
    once = _ONCE_EACH | {Verb.WIN} if is_one_pot else _ONCE_EACH
    lines = [pair for pair in betting.raw.events if pair[1][0] in once and pair[1][1]]
    if len(set(lines)) < len(lines):
        player, event = max(lines, key=lines.count)
        whose = "the" if player < 0 else f"{betting.raw.seats[player].name}'s"
        what = (
            "side deal" if event.verb.name.startswith("DEAL") else event.verb.name.lower().replace("_", " ")
        )
        raise HandError(f"{whose} {what} of {shown(event.amount)} is printed twice")


def _could_have_posted(betting: Betting, player: int) -> bool:
    """Whether the player had chips left after the ante, and played without putting up a blind."""
    own = [action for action in betting.actions if action.player == player and action.action != "ante"]
    return bool(own and own[0].decision)


def _past_button(betting: Betting, ring: Sequence[int]) -> Sequence[int]:
    """In a hand without a small blind, whoever sits between the button and the big blind."""
    raw, button = betting.raw, betting.raw.button
    if button is None or raw.conventions.seats_listed_clockwise:
        return ()
    turns = {player: (raw.seats[player].number <= button, raw.seats[player].number) for player in ring}
    return [player for player in ring if turns[player] < turns[ring[0]] and turns[ring[0]][1] != button]


def _check_posts(betting: Betting, ring: Sequence[int], positions: Sequence[str]) -> None:
    raw, posters = betting.raw, betting.posters
    for blind, position in ((Verb.SMALL_BLIND, "SB"), (Verb.BIG_BLIND, "BB")):
        if blind in posters or not raw.blinds_due or Verb.BUTTON_BLIND in posters:
            continue
        due = [ring[positions.index(position)]] if position in positions else _past_button(betting, ring)
        for player in due:
            if _could_have_posted(betting, player):
                name = blind.name.lower().replace("_", " ")
                raise HandError(
                    f"{raw.seats[player].name} plays without posting the {name}; a line may be missing"
                )
    anted = posters.get(Verb.ANTE, ())
    if len(anted) > 1 and len(anted) == len(ring) - 1 and not raw.conventions.dead_antes:
        (player,) = set(ring) - set(anted) or (anted[0],)
        if player not in anted and betting.behind[player] + betting.put_in[player]:
            raise HandError(f"{raw.seats[player].name} alone posts no ante; a line may be missing")


def _check_side_pots(betting: Betting, payout: Payout) -> None:
    """An unpaid side pot can be small enough to pass for rake."""
    for pot in payout.pots[1:]:
        if pot.size > most_fees(betting, pot.size) and not any(
            payout.won.get(each) for each in pot.contenders
        ):
            raise HandError(f"nobody is paid a side pot of {shown(pot.size)}; a line may be missing")


def _disagreement(betting: Betting, sums: Sums, payout: Payout, verb: Verb, player: int, said: int) -> str:
    net = payout.nets[player]
    if verb is Verb.FINAL_STACK:
        left = betting.raw.seats[player].stack + net
        return f"ends with {shown(said)}, but the bets leave {shown(left)}" * (said != left)
    if verb is Verb.SUMMARY_PUT_IN:
        agrees = said in (payout.put_in[player], betting.put_in[player])
        return f"puts in {shown(payout.put_in[player])}, but the summary says {shown(said)}" * (not agrees)
    if verb is Verb.SUMMARY_CASHED_OUT:
        paid = player in sums.get(Verb.CASH_OUT, ()) or player in sums.get(Verb.DEAL_GAIN, ())
        return "cashed out, but no line says for how much" * (not paid)
    if verb is Verb.SUMMARY_SMALL_BLIND:
        return "is the small blind, but does not post it" * _could_have_posted(betting, player)
    if verb is Verb.SUMMARY_DEAL_LOSS:
        lost = sums.get(Verb.DEAL_LOSS, {}).get(player, 0)
        return f"pays {shown(lost)} for a cash-out, but the summary says {shown(said)}" * (lost != said)
    said = said if verb is Verb.SUMMARY_GAIN else -said
    return f"nets {shown(net)}, but the summary says {shown(said)}" * (said != net)
