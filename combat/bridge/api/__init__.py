"""The bridge's API."""
