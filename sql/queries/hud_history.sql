-- The rows behind a HUD's history stats. `who` is what they are summed by.
SELECT *, struct_pack(scope, player, size := if($by_size, table_class(players), '')) AS who
FROM selected WHERE NOT is_anonymous AND ($since::TIMESTAMPTZ IS NULL OR played_at >= $since)
