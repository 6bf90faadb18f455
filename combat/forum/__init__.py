"""Copied posts, roll links, status cards and transcripts."""
