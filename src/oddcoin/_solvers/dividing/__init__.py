"""Rules, for puzzles of any size: made by dividing classes, and shortened by bundles."""
