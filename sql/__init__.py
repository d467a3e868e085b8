"""Every poker statistic, as SQL: facts (run at import), views (what users query) and queries."""
