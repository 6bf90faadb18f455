"""Encounters: their logs, who sees what, and their pages. It knows games only through `rules.engine`."""
