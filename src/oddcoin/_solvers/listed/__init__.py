"""Knowledge as a set of listed scenarios, and the moves on it."""
