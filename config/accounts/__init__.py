"""Accounts, profiles, API tokens and moderators."""
