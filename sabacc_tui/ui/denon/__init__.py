"""The Denon Rules board."""
