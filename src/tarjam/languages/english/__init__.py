"""English: lemmas and sentence analysis."""
