"""The rules reference. Each game keeps its own text, in a `reference` module that lists its `MANUALS`."""
