"""Recaps of fights that were played, and rehearsals of fights to come."""
