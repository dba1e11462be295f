"""The compiled searches, which find and never refute."""
