"""Solving, and writing the solution."""
