"""What a job may use: an amount of memory, a folder to spill into, and perhaps a cluster."""
