"""What spans the other apps: campaigns, post counts, the directory, the roster, claims, and a person's own data."""
