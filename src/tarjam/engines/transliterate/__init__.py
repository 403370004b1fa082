"""Transliteration: the phrase-based engine on characters."""
