"""Rehearsals and recaps."""
