"""Adapting a model to a domain."""
