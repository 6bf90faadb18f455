"""The bot. Discord posts each command and press to the site, and the response is the whole answer."""
