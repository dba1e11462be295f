"""The words between the steps."""
