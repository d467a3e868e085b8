"""Files to committed batches: walk, read in pieces, derive in worker processes, commit in order."""
