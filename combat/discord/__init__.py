"""Playing in Discord: what a fight sends to its channel, and the bot that answers commands."""
