"""Importing what players keep in forum posts. `book.py` and `stat_block.py` are the ways in.

Both the HTML `template` and an ordinary `post` are first cut into the same `cells`.
"""
