"""The encounters that their GMs have listed: following one, and asking to join it."""
