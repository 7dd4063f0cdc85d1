"""The rules of Corellian Spike."""
