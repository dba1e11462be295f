"""Strategies and plans, and the compact forms of large ones."""
