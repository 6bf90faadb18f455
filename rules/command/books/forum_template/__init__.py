"""Importing a command book from the HTML of a forum post. `book.py` is the way in."""
