"""Seeded, legal poker hands in the rooms' own layouts: for the samples, the benchmarks and the tests.

It keeps its own books, apart from the ledger, so that the two can be checked against each other.
"""
