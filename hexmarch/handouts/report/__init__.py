"""What a GM would post after a game night, in one Discord message."""
