-- The rows of `unaliased`, in which names with one alias are one player, unless two of them sat in the same hand.
WITH joined AS (
    SELECT site, player, alias, string_agg(DISTINCT site, '+' ORDER BY site) OVER (PARTITION BY alias) AS sites FROM aliases
    WHERE alias NOT IN (SELECT alias FROM unaliased JOIN aliases USING (site, player) GROUP BY alias, hand_key HAVING count(*) > 1)
)
SELECT s.* REPLACE (coalesce(p.alias, s.player) AS player, coalesce(p.sites, s.site) AS site)
FROM unaliased s LEFT JOIN joined p ON p.site = s.site AND p.player = s.player
