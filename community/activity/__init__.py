"""For moderators: who has gone quiet, who is away, and which encounters have stalled."""
