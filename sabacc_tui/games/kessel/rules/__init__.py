"""The rules of Kessel Sabacc."""
