"""The stages of a system that is adapted to a domain."""
