"""Words that are still being typed, kept for their author between tabs and devices."""
