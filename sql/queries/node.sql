-- A row per situation, split, label and action of the decisions at one node of the tree, where a hand has one.
WITH alike AS (
    SELECT
        street, facing, action, size_band AS size, faced_band AS faced_size, position, aggressor_position,
        made, draws, board[:6] AS flop, if(street = 'preflop', starting_hand, NULL) AS starting_hand,
        count(*) AS decisions, sum(adjusted_net_bb) AS won, sum(adjusted_net_bb ** 2) AS squares,
        count(*) FILTER (cards NOTNULL AND NOT cards_always_known) AS shown
    FROM banded GROUP BY ALL
),
labelled AS (
    SELECT *, unnest(
        [('all', ''), ('size', size), ('faced_size', faced_size), ('position', position), ('versus', aggressor_position),
         ('made', made), ('cards', starting_hand)]
        || [('draw', draw) for draw in draws] || [('board', texture) for texture in flop_textures(flop)]
    ) AS pair FROM alike
)
SELECT street, facing, pair[1] AS split, pair[2] AS label, action, sum(decisions)::BIGINT AS decisions, sum(won) AS won, sum(squares) AS squares, sum(shown)::BIGINT AS shown
FROM labelled WHERE pair[2] NOTNULL GROUP BY ALL
