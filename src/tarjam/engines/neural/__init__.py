"""Neural engines. Importing this package does not import torch."""
