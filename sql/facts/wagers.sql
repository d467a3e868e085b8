-- A row per bet or raise that someone could answer. `number` counts them within the street, from 1.
SELECT
    a.hand, a.street, a.raises_before + 1 AS number, a.step, a.all_in, a.callers, a.pot_before, a.players_left,
    p.name, p.position, p.order,
    (a.amount - a.to_call) / nullif(a.pot_before + a.to_call, 0) AS size
FROM raw_actions a JOIN raw_players p USING (player_row)
WHERE a.decision IN ('bet', 'raise')
