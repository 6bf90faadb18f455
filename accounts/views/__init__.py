"""The account pages and their API."""
