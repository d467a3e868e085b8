"""Looking after a database: checking it, exporting from it and deleting from it."""
