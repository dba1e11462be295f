"""Knowledge as classes and patterns, and the moves on it."""
