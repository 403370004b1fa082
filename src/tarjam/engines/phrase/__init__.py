"""The phrase-based engine: segments in, translations out."""
