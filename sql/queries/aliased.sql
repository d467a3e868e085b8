-- The rows of `unaliased`, in which names with one alias are one player.
SELECT s.* REPLACE (coalesce(p.alias, s.player) AS player, coalesce(p.sites, s.site) AS site)
FROM unaliased s LEFT JOIN (
    SELECT site, player, alias, string_agg(DISTINCT site, '+' ORDER BY site) OVER (PARTITION BY alias) AS sites FROM aliases
) p ON p.site = s.site AND p.player = s.player
