"""What one hand did to the hero's tournament: a finish, a prize, a bounty or a rebuy."""

from parsers.game.events import Verb
from parsers.game.hand import Outcome
from parsers.game.payout import Sums


def outcome_of(sums: Sums, hero: int, is_broke: bool) -> Outcome | None:
    own = {verb: amounts[hero] for verb, amounts in sums.items() if hero in amounts}
    finished = not own.keys().isdisjoint(
        (Verb.FINISHED, Verb.PLACE, Verb.CHAMPION, Verb.PRIZE, Verb.TICKET, Verb.UNPRICED_PRIZE)
    )
    if not finished and Verb.BOUNTY not in own and Verb.REBUY not in own:
        # While entries are open no place is printed, but the bounty on a player who is knocked out is.
        return Outcome(finished=True) if is_broke and Verb.BOUNTY in sums else None
    unpriced = Verb.UNPRICED_PRIZE in own or (Verb.CHAMPION in own and Verb.TICKET not in own)
    # Without a prize the game is a step of a series, and the bounty goes on to the next.
    kept = own.get(Verb.OWN_BOUNTY, 0) if Verb.CHAMPION in own and Verb.PRIZE in own else 0
    return Outcome(
        finished=finished,
        place=1 if Verb.CHAMPION in own else own.get(Verb.PLACE),
        prize=own.get(Verb.PRIZE, 0 if finished and not unpriced else None),
        ticket=own.get(Verb.TICKET, 0),
        bounties=own.get(Verb.BOUNTY, 0) + kept,
        rebuy_cost=(own[Verb.REBUY] or None) if Verb.REBUY in own else 0,  # none is free
    )
