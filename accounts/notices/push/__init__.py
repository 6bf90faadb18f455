"""Alerts on a phone or a desktop, by web push."""
