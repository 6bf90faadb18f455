"""Moving in: a moderator imports many books, and each player claims theirs by a link."""
