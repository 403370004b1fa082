"""What lasts between runs: models, additions, corrections and the translation memory."""
