"""Browsers, as a way in to a server."""
