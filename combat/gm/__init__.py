"""The GM's tools that need a page of their own: the grid, the builder inside an encounter, and saved set-ups."""
