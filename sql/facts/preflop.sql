-- A row per player of a play who acted or posted before the flop. A stat is NULL without a chance.
-- A comment of the form "label | taken | chance" defines the stat below it for the whole product.
SELECT
    part,
    sum(amount) FILTER (NOT decided AND amount > 0) AS posted_units,
    -- VPIP | Called or raised before the flop | any preflop decision, so not a walk
    bool_or(wagered OR action = 'call') FILTER (decided) AS vpip,
    -- PFR | Raised before the flop | any preflop decision
    bool_or(wagered) FILTER (decided) AS pfr,
    -- 3Bet+ | Re-raised before the flop | could raise, facing one or more raises
    bool_or(wagered) FILTER (raises_before >= 1 AND could_or_did_raise) AS three_bet_plus,
    -- 3Bet | Re-raised a single raise | could raise, facing exactly one raise
    bool_or(wagered) FILTER (faces_one AND could_or_did_raise) AS three_bet,
    -- Fold to 3Bet | Folded to a 3-bet | the first raiser, facing exactly two raises
    bool_or(folded) FILTER (turn = opener AND raises_before = 2) AS fold_to_three_bet,
    -- Steal | Raised to steal the blinds | could raise in CO, BTN or SB, all before having folded
    bool_or(wagered) FILTER (may_open AND stayed = 0 AND position IN ('CO', 'BTN', 'SB')) AS steal,
    -- Fold to steal | Folded a blind to a steal | a blind facing a steal, with only folds since
    bool_or(folded) FILTER (faces_steal) AS fold_to_steal,
    -- Call steal | Called a steal | a blind facing a steal, with only folds since
    bool_or(action = 'call') FILTER (faces_steal) AS call_steal,
    -- 3Bet steal | Re-raised a steal | a blind facing a steal, with only folds since, and able to raise
    bool_or(wagered) FILTER (faces_steal AND can_raise) AS three_bet_steal,
    -- Raise first in | Opened with a raise | could raise, all before having folded
    bool_or(wagered) FILTER (may_open AND stayed = 0) AS raise_first_in,
    -- Open limp | Opened with a call | had chips to call, all before having folded
    bool_or(action = 'call') FILTER (decided AND raises_before = 0 AND stayed = 0 AND to_call > 0) AS open_limp,
    -- Isolate | Raised over limpers | could raise, after limps and no raise
    bool_or(wagered) FILTER (may_open AND stayed > 0) AS isolate,
    -- Limp-fold | Limped, then folded to a raise | a limper's first reply to a raise
    if(bool_or(limped), arg_min(folded, step) FILTER (raises_before > 0), NULL) AS limp_fold,
    -- Limp-raise | Limped, then re-raised | a limper's first reply to a raise, if able to raise
    if(bool_or(limped), arg_min(wagered, step) FILTER (raises_before > 0 AND can_raise), NULL) AS limp_raise,
    -- Cold call | Called a raise with no money in | facing one raise, without a blind or a limp in the pot
    if(bool_or(limped OR posted), NULL, bool_or(action = 'call') FILTER (faces_one)) AS cold_call,
    -- Squeeze | Re-raised a raise and a call | could raise, after one raise and at least one call
    bool_or(wagered) FILTER (faces_one AND stayed > 0 AND can_raise) AS squeeze,
    -- Fold to squeeze | Folded to a squeeze | the first raiser, facing a squeeze and no further raise
    bool_or(folded) FILTER (turn = opener AND raises_before = 2 AND squeezed) AS fold_to_squeeze,
    -- 4Bet | Re-raised a 3-bet | could raise, facing exactly two raises
    bool_or(wagered) FILTER (raises_before = 2 AND can_raise) AS four_bet,
    -- Fold to 4Bet | Folded to a 4-bet | the 3-bettor, facing exactly three raises
    bool_or(folded) FILTER (turn = three_bettor AND raises_before = 3) AS fold_to_four_bet,
    -- 5Bet | Re-raised a 4-bet | could raise, facing exactly three raises
    bool_or(wagered) FILTER (raises_before = 3 AND can_raise) AS five_bet
FROM (
    SELECT
        *,
        faces_one AND stolen AND stayed = 0 AND position IN ('SB', 'BB') AS faces_steal,
        action = 'call' AND raises_before = 0 AS limped,
        action IN ('small_blind', 'big_blind', 'button_blind', 'post', 'straddle') AS posted
    FROM moves WHERE street = 0
)
GROUP BY part
