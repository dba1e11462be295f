"""What is known before any search."""
