"""Different weights, compared one against one. Knowledge is a partial order."""
