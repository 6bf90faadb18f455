"""What spans the other apps: a person's data export and account deletion."""
