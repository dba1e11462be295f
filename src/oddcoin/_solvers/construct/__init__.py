"""Engines that build a strategy or plan with no search."""
