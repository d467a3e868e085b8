"""A database folder: immutable Parquet batches, a SQLite catalog of the live ones, and DuckDB over both."""
