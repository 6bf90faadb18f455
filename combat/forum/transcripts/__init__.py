"""A whole encounter as a file, and back again."""
