-- A row per player, money and group. Names with one alias are one player.
WITH people AS (
    SELECT site, player, alias, string_agg(DISTINCT site, '+' ORDER BY site) OVER (PARTITION BY alias) AS sites FROM aliases
),
keyed AS (
    SELECT s.* REPLACE (coalesce(p.alias, s.player) AS player, coalesce(p.sites, s.site) AS site)
    FROM grouped s LEFT JOIN people p ON p.site = s.site AND p.player = s.player
    WHERE NOT s.is_anonymous AND ($search = '' OR contains(lower(coalesce(p.alias, s.player)), lower($search)))
)
SELECT * REPLACE (t.grouping_key.label AS grouping_key) FROM stats_of('keyed') t
WHERE hands >= $min_hands
ORDER BY sum(hands) OVER (PARTITION BY site, player, kind, game, currency) DESC, player, site, kind, game, currency,
    t.grouping_key.rank, t.grouping_key.label
