"""Phrase pairs: extraction, scoring, and Moses's table files."""
