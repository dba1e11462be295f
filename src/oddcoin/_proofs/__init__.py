"""Proofs of lower bounds: making, verifying and explaining them."""
