"""The manual for players, GMs and moderators, served from its Markdown files in `docs/help/`."""
