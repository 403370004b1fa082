"""Scoring systems on test sets, alone or as a grid of variants, and reporting the result."""
