"""Keeping a fight moving: standing orders, plans, deadlines and the batch screen."""
