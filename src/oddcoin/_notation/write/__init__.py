"""Results and logs as text, tables, CSV and JSON."""
