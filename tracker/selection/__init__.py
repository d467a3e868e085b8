"""Which play is meant: typed filters, and the population that turns them into SQL."""
