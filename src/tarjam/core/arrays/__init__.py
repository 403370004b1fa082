"""What the numerical code shares: array types, kernels, hashing, and text to and from arrays."""
