"""Telling people, and Discord, what has happened in an encounter."""
