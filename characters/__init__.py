"""Books, approval and the bestiary."""
