"""A chat model writes the prose, and tarjam checks each answer."""
