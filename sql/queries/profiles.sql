-- A row per set of counters in $counters, in order: its AF and profile.
SELECT
    aggression_factor(c.bets_raises, c.calls) AS af,
    profile_of(
        c.hands, 100 * c.vpip / nullif(c.vpip_chances, 0), aggression_factor(c.bets_raises, c.calls),
        100 * c.wtsd / nullif(c.wtsd_chances, 0), thresholds
    ) AS profile
FROM (SELECT unnest($counters) AS c, generate_subscripts($counters, 1) AS n), thresholds ORDER BY n
