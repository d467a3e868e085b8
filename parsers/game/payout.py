"""The second half of the ledger: returned bets, side pots, fees and nets, which must all balance."""

from collections.abc import Sequence
from typing import NamedTuple

from parsers.game.betting import Betting
from parsers.game.chips import CENT, UNIT, shown
from parsers.game.errors import CutOffError, HandError
from parsers.game.events import TABLE, Fees, MostRake, PrintedPot, Uncalled, Verb
from parsers.game.hand import Action, Pot

_CAPPED_CURRENCIES = ("USD", "EUR", "GBP")

Sums = dict[Verb, dict[int, int]]  # the amounts printed, by verb and player
_NONE: dict[int, int] = {}


class Payout(NamedTuple):
    put_in: list[int]
    won: dict[int, int]
    nets: list[int]
    pot: int
    fees: int
    jackpot: int
    house: int
    side_deals: set[int]  # who cashed out or insured
    pots: tuple[Pot, ...]


def pay_out(betting: Betting, sums: Sums) -> Payout:
    """Settle the hand, or raise if its money does not add up. A returned bet joins the actions."""
    seats = betting.raw.seats
    won = _winnings(betting, sums)
    house = sum(sums.get(Verb.HOUSE, _NONE).values())
    printed_fees, jackpot = sums.get(Verb.FEE, _NONE).get(TABLE), sums.get(Verb.JACKPOT, _NONE).get(TABLE, 0)
    if jackpot:
        printed_fees = (printed_fees or 0) + jackpot

    stakes = stakes_of(betting)
    bettor, uncalled, unprinted = _uncalled(betting, stakes, sums.get(Verb.RETURNED, _NONE))
    put_in = list(betting.put_in)
    put_in[bettor] -= uncalled
    stakes[bettor] -= uncalled
    pot = sum(put_in) + house
    if Verb.DOUBTFUL_FEE in sums and pot - sum(won.values()) != printed_fees:
        printed_fees = (printed_fees or 0) + sums[Verb.DOUBTFUL_FEE][TABLE]
        jackpot += sums[Verb.DOUBTFUL_FEE][TABLE]
    inside = unprinted if unprinted and _is_in_winnings(betting, won, pot - (printed_fees or 0)) else 0
    if inside:
        # Only a winner's can be inside winnings; anyone else just keeps the chips.
        if won.get(bettor, 0) >= inside:
            won[bettor] -= inside
        elif bettor in won:
            raise HandError(f"{seats[bettor].name} wins less than their own uncalled bet")
    cashed_out = sums.get(Verb.CASH_OUT, _NONE)
    if betting.raw.conventions.unmarked_cash_outs and _is_paid_short(betting, won, pot, printed_fees):
        cashed_out, won = won, dict.fromkeys(won, pot - (printed_fees or 0))
    fees = _fees(betting, pot, sum(won.values()), printed_fees)
    if Verb.POT in sums:
        _check_printed_pot(betting, sums[Verb.POT][TABLE], pot, fees, inside)

    pots = side_pots(betting.live, stakes, pot) if len(betting.live) > 1 else ()
    nets = [-chips for chips in put_in]
    for player, chips in won.items():
        _check_winner(betting, player, chips, pots)
        if player not in cashed_out:
            nets[player] += chips
    side_deals = set()
    gains, losses = sums.get(Verb.DEAL_GAIN, _NONE), sums.get(Verb.DEAL_LOSS, _NONE)
    for amounts, sign in ((cashed_out, 1), (gains, 1), (losses, -1)):
        for player, chips in amounts.items():
            nets[player] += sign * chips
            side_deals.add(player)
    if uncalled:
        street, live = betting.actions[-1].street, len(betting.live)
        betting.actions.append(Action(bettor, street, "return", -uncalled, 0, betting.pot, False, live))
    return Payout(put_in, won, nets, pot, fees, jackpot, house, side_deals, pots)


def _is_paid_short(betting: Betting, won: dict[int, int], pot: int, fees: int | None) -> bool:
    """Whether the only winner of an all-in with cards to come is paid less than the pot."""
    cards_to_come = len(betting.live) > 1 and betting.actions[-1].street < 3
    return cards_to_come and fees is not None and len(won) == 1 and sum(won.values()) < pot - fees


def _winnings(betting: Betting, sums: Sums) -> dict[int, int]:
    won = dict(sums.get(Verb.WIN, _NONE))
    for player, chips in sums.get(Verb.SUMMARY_WIN, _NONE).items():
        if won.setdefault(player, chips) != chips and chips:
            name = betting.raw.seats[player].name
            raise HandError(f"{name} collects {shown(won[player])}, but the summary says {shown(chips)}")
    # With no small blind, a walk leaves nothing to win once the big blind is returned.
    alone = len(betting.live) == 1 and betting.pot <= betting.bets[betting.live[0]]
    all_spoke = len(betting.fold_street) + 1 == len(betting.raw.seats)
    is_over = all_spoke or not sums.keys().isdisjoint((Verb.END, Verb.RETURNED, Verb.WIN, Verb.POT))
    if not any(won.values()) and not (alone and is_over and Verb.SMALL_BLIND not in betting.posters):
        raise CutOffError("nobody is paid the pot; the hand may be cut off")
    return won


def stakes_of(betting: Betting) -> list[int]:
    """What each player has at stake against the others. Dead blinds and a table's one ante are not."""
    if betting.has_dead_antes:
        return [a - b - c for a, b, c in zip(betting.put_in, betting.dead, betting.antes, strict=True)]
    if any(betting.dead):
        return [chips - dead for chips, dead in zip(betting.put_in, betting.dead, strict=True)]
    return list(betting.put_in)


def _uncalled(betting: Betting, stakes: list[int], printed: dict[int, int]) -> tuple[int, int, int]:
    """Who bet more than anyone matched, by how much, and how much of that no line returns."""
    *_, second, first = sorted(stakes)
    bettor, uncalled = stakes.index(first), first - second
    for player, chips in printed.items():
        # With nobody left to contest it, it is all one whether a blind is returned or won.
        uncontested = betting.live == [player] and chips <= stakes[player]
        if uncontested and (player != bettor or chips > uncalled):
            return player, chips, 0
        if chips and (player != bettor or chips > uncalled):
            due = shown(uncalled if player == bettor else 0)
            name = betting.raw.seats[player].name
            raise HandError(f"{shown(chips)} is returned to {name}, but {due} was uncalled")
    return bettor, uncalled, uncalled - printed.get(bettor, 0)


def _is_in_winnings(betting: Betting, won: dict[int, int], payable: int) -> bool:
    convention = betting.raw.conventions.uncalled
    if convention is Uncalled.EITHER:
        return sum(won.values()) > payable
    return convention is Uncalled.IN_WINNINGS


def _fees(betting: Betting, pot: int, paid: int, printed: int | None) -> int:
    raw, fees = betting.raw, pot - paid
    if fees == (printed or 0):
        return fees
    convention = raw.conventions.fees
    may_infer = convention is Fees.UNDERSTATED or (convention is Fees.INFERRED_IF_ABSENT and printed is None)
    taken = f" and {shown(printed)} is taken in fees" if printed else ""
    if may_infer and raw.entry is None and (printed or 0) < fees:
        if fees <= most_fees(betting, pot):
            return fees
        taken += ", and the rest is more than the room's rake; a line may be missing"
    raise HandError(f"the money does not balance: {shown(pot)} goes in, {shown(paid)} is paid out{taken}")


def most_fees(betting: Betting, pot: int) -> int:
    """What the room can take from so many chips, rounded up to a cent."""
    raw = betting.raw
    most = raw.conventions.most_rake if raw.currency else MostRake()  # play money is raked at will
    has_flop = len(betting.live) > 1 or any(betting.fold_street.values())
    rake = -(-round(pot * (most.rate if has_flop else most.rate_without_flop)) // CENT) * CENT
    if most.cap and raw.currency in _CAPPED_CURRENCIES:
        rake = min(rake, max(most.cap * UNIT, betting.big_blind))
    return rake + raw.conventions.hidden_fee


def _check_printed_pot(betting: Betting, printed: int, pot: int, fees: int, uncalled_inside: int) -> None:
    convention = betting.raw.conventions.printed_pot
    for total in (printed, printed - uncalled_inside):
        if total == pot and convention is not PrintedPot.WITHOUT_FEES:
            return
        if total == pot - fees and convention is not PrintedPot.WITH_FEES:
            return
    raise HandError(f"the pot is printed as {shown(printed)}, but the bets come to {shown(pot)}")


def side_pots(live: Sequence[int], stakes: list[int], total: int) -> tuple[Pot, ...]:
    levels = sorted({stakes[player] for player in live})
    pots, below = [], 0
    for level in levels:
        # Dead and house money lie in the main pot; chips folded above every live stake, in the last.
        up_to = total if level == levels[-1] else total - sum([max(0, stake - level) for stake in stakes])
        pots.append(Pot(up_to - below, tuple([player for player in live if stakes[player] >= level])))
        below = up_to
    return tuple(pots)


def _check_winner(betting: Betting, player: int, chips: int, pots: tuple[Pot, ...]) -> None:
    if chips and player not in betting.live:
        raise HandError(f"{betting.raw.seats[player].name} is paid without being in the hand")
    if len(pots) > 1 and chips > sum(pot.size for pot in pots if player in pot.contenders):
        raise HandError(f"{betting.raw.seats[player].name} wins more than an all-in for that much can")
