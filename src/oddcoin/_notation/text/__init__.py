"""Text itself: files, encodings, safe names and sentences."""
