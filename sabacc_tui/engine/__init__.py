"""What every game is. It knows no game in particular."""
