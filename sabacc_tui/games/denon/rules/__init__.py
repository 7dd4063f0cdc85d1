"""The rules, which touch no file, clock or random generator."""
