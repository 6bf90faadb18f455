"""What a viewer sees, built out of permitted fields. Pages, the API, exports, images and notices all read from here."""
