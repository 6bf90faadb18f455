"""The forum bridge: what leaves an encounter for a forum, and what comes back."""
