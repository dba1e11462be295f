"""Strategies, plans and logs, from text to the model."""
