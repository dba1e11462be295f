"""The puzzles: what options state, and what lists its own scenarios."""
