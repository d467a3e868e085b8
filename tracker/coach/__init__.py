"""The value of every no-limit hold'em decision, and the habits that cost most. docs/methods.md gives the method."""
