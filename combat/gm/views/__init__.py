"""The pages of the GM's tools."""
