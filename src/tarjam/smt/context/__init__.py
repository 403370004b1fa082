"""What a source sentence says of its own translation, beyond the edges of any one phrase."""
