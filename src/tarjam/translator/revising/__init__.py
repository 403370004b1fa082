"""Translating again: merging a new translation with a person's edits to the last one."""
