"""How coins are written, and which coin each word means."""
