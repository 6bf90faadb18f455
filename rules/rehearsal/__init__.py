"""Playing one fight many times over, by the real rules and sensible standing orders."""
