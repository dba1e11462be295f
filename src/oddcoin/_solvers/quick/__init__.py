"""Good guesses for hints. They prove nothing."""
