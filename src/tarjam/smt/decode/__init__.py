"""The search for the best translations under a phrase-based model."""
