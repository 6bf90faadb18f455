"""How a character grows: its ledger of posts, awards, and bringing a new revision into play."""
