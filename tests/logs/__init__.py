"""Frozen sites, which every later version must open whole."""
