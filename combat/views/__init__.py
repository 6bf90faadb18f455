"""The pages of an encounter."""
