"""Triggers: the GM's own steps, given in advance. With them come summons and changes of form."""
