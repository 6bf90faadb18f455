"""What a fight sends to its Discord channel."""
