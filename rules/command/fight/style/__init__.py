"""Command Styles at work in a fight."""
