"""Typed words, kept on the server until they are posted."""
