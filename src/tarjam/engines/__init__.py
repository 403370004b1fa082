"""What translates prose: segments in, ranked translations out."""
