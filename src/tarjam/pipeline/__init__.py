"""Training a system, stage by stage."""
