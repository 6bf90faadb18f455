"""What every game's encounters share: who is there, whose turn it is, and the GM's own steps."""
