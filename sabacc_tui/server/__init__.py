"""A server's people, tables, books and screens, whichever way a player comes in."""
