"""Checkers for one fake, whose cost grows little with the coins."""
