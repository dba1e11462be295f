"""Puzzles as files, as JSON and as options."""
