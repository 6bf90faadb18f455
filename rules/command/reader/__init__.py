"""Reading a command from the words that its player wrote. `reading.py` is the way in.

The text is cut into `parts` (a second list, a temporary command), each part into the tokens of the `vocabulary`, and
those into `clauses`. Each clause makes `claims`, `assembly` turns the claims into properties, and whatever no claim
accounts for is one of the `leftovers`.
"""
