"""Notices about fights."""
