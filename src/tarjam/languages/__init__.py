"""From prose to the words that a model sees, and back."""
