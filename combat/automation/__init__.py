"""Standing orders, plans, deadlines and batches."""
