"""The size of the search, from formulas."""
