"""Command books and NPC sheets: their shape, their checks and their builders."""
