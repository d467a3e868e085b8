"""Filters, and the running of the queries in `sql/queries` over the hands that they select."""
