"""What can be done to an encounter. Its pages and its API both call these."""
