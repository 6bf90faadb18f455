"""Notices, and the channels that carry them."""
