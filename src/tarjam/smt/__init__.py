"""The algorithms of phrase-based translation: arrays in, arrays out."""
