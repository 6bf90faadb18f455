"""Encounters that go on from each other, and the encounters of one character."""
