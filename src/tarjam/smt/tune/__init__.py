"""Tuning a model's weights on held-out sentences."""
