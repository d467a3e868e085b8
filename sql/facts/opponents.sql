-- A row per decision: what matters of the opponents who have not folded.
WITH folds AS (
    SELECT player_row, min(step) AS step FROM raw_actions WHERE action IN ('fold', 'forfeit') GROUP BY ALL
),
-- A room may leave a fold out; the player is then gone by the next street.
players AS (SELECT p.*, coalesce(f.step, 32767) AS folded_at FROM raw_players p LEFT JOIN folds f USING (player_row))
SELECT a.action_row, any_value(a.player_row) AS player_row, max(o.stack) AS largest_stack, max(o.order) AS last_to_act
FROM raw_actions a JOIN players o USING (hand)
WHERE a.decision IS NOT NULL AND o.player_row <> a.player_row AND o.folded_at > a.step AND o.last_street >= a.street
GROUP BY a.action_row
