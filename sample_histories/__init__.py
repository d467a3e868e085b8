"""Sample hand histories, written for this project: a folder per site."""
