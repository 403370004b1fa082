"""Each stage beside its peer, in one run."""
