"""Working out what a log shows."""
