"""What a combatant can do now, as options for the turn page."""
