"""The API for copied posts, rolls, status cards and transcripts."""
