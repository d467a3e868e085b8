"""Looking after a database: checking, repairing and backing it up, exporting from it and deleting from it."""
