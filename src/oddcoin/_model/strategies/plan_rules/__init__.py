"""Plans that are given by a rule, so that they hold no table and cost little at any size."""
