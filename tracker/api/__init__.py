"""The methods of `tracker.Database`, a file for each subject."""
