"""What makes a command book or an NPC sheet legal. `sheets.py` runs every check."""
