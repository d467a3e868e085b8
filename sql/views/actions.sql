-- A row per action.
SELECT * FROM stored.actions
