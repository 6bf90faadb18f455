"""What one viewer may know of an encounter. Whatever leaves the server about one is made from here."""
