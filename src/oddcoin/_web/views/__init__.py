"""What the page asks and what it gets, with no server."""
