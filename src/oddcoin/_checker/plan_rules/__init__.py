"""Proves plans that are rules, by checking all that each rule rests on."""
