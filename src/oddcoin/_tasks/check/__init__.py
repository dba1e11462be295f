"""Checking a written strategy or plan."""
