"""SSH, as a way in to a server."""
