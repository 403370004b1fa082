"""Running Moses's own programs in place of ours."""
