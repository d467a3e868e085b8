"""Estimated ranges in no-limit hold'em: a weight for each two cards, narrowed by each action."""
