"""The stages of a system that works on characters."""
