"""The most coins for each number of weighings."""
