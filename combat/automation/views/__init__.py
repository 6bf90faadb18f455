"""The pages that keep a fight moving."""
