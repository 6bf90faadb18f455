"""The demo site. Everything in it is made through the same services as a real one, and everyone in it is fiction."""
