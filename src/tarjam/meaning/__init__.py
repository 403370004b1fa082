"""Checking that a translation asserts what its source does, whichever engine made it."""
