"""The exhaustive searches, over either way of holding knowledge."""
