-- A row per situation, split, label and action of the decisions at one node of the tree, where a hand has one.
WITH counts AS (
    WITH callers AS (
        SELECT hand_key, list(DISTINCT position) AS callers FROM decisions
        WHERE street = 'preflop' AND action = 'call' AND hand_key IN (SELECT hand_key FROM banded) GROUP BY ALL
    ),
    alike AS (
        SELECT
            earlier, nth, position, aggressor_position, street, facing, action, size_band AS size, faced_band AS faced_size,
            made, draws, board[:6] AS flop, if(street = 'preflop', starting_hand, NULL) AS starting_hand,
            list_filter(c.callers, lambda caller: caller <> position) AS callers,
            count(*) AS decisions, sum(adjusted_net_bb) AS won, sum(adjusted_net_bb ** 2) AS squares,
            count(*) FILTER (cards NOTNULL AND NOT cards_always_known) AS shown, sum(cost_bb) AS lost
        FROM banded LEFT JOIN callers c USING (hand_key) GROUP BY ALL
    ),
    labelled AS (
        SELECT *, unnest(
            [('all', ''), ('size', size), ('faced_size', faced_size), ('position', position), ('versus', aggressor_position),
             ('made', made), ('cards', starting_hand)]
            || [('draw', draw) for draw in draws] || [('board', texture) for texture in flop_textures(flop)]
            || [('caller', caller) for caller in coalesce(callers, [])]
        ) AS pair FROM alike
    )
    SELECT
        earlier, nth, position, aggressor_position, street, facing, action, pair[1] AS split, pair[2] AS label,
        sum(decisions)::BIGINT AS decisions, sum(won) AS won, sum(squares) AS squares, sum(shown)::BIGINT AS shown,
        sum(lost) AS lost
    FROM labelled WHERE pair[2] NOTNULL GROUP BY ALL
)
SELECT
    street, facing, split, label, action, sum(decisions)::BIGINT AS decisions, sum(won) AS won, sum(squares) AS squares,
    sum(shown)::BIGINT AS shown, sum(lost) AS lost
FROM counts GROUP BY ALL
