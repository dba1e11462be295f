"""Finds strategies for the goals that ask for less than all the fakes. It refutes nothing."""
