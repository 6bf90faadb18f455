"""Notices: on the site, by email and to Discord. It knows nothing of books or encounters."""
