"""House rules for the Command System: what may change, the edition that comes of it, its checks and its form."""
