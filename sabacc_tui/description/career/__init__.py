"""The career in words, for both the screens and the lines."""
