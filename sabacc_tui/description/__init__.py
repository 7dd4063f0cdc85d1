"""A card table as plain data: words and values, never cells or colours."""
