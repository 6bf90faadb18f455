"""Prose is read from either markup into tokens, and written from them for a page or a forum."""
