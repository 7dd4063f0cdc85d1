"""A deck to print, as one HTML file."""
