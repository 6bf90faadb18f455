"""The roster of approved characters, and inviting one to an encounter."""
