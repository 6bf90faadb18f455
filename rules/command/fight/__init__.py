"""Fights in the Command System, in every edition. `fights.CommandFights` is the way in."""
