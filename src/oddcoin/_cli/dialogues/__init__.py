"""The prompts of `guide` and `play`."""
