"""Blinds in formats that do not state the level, or that print a forced bet as a bare all-in."""

from parsers.game.events import Event, RawHand, Verb

_BLINDS = (Verb.SMALL_BLIND, Verb.BIG_BLIND)


def name_all_in_posts(posts: list[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """Turn each ADD among a hand's forced bets into the one that was due."""
    named = list(posts)
    anted = {player for player, event in posts if event.verb is Verb.ANTE}
    missing = [verb for verb in _BLINDS if all(event.verb is not verb for _, event in posts)]
    unnamed = [at for at, (_, event) in enumerate(posts) if event.verb is Verb.ADD]
    blinds = [at for at in unnamed if not anted or posts[at][0] in anted]
    # A hand may lack its small blind, but never its big one.
    due = dict(zip(blinds, missing[-len(blinds) :], strict=False)) if blinds else {}
    for at in unnamed:
        player, event = posts[at]
        verb = Verb.ANTE if anted and player not in anted else due.get(at, Verb.POST)
        named[at] = player, event._replace(verb=verb)
    return named


def find_big_blind(raw: RawHand) -> int:
    """The level's big blind: as posted in full, else as first called, else twice the small; or 0."""
    behind = [seat.stack for seat in raw.seats]
    bets = [0] * len(behind)
    small = 0
    for player, (verb, chips, _, _) in raw.events:
        if verb is Verb.ANTE:
            behind[player] -= chips
        elif verb in _BLINDS:
            bets[player] += chips
            if bets[player] < behind[player]:
                if verb is Verb.BIG_BLIND:
                    return chips
                small = small or chips
        elif verb is Verb.CALL:
            total = bets[player] + chips
            # Heads-up, the small blind need only match what the big blind could post.
            if max(bets) < total < behind[player]:
                return total
            break
        elif verb in (Verb.ADD, Verb.TOTAL, Verb.FLOP):
            break
    return max(2 * small, *bets) if small else 0
