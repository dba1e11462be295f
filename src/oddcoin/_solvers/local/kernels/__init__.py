"""The compiled loops of the local search. Importing them loads Numba."""
