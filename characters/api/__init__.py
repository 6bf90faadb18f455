"""The REST API for books, the desk and the bestiary."""
