"""Line mode: the game as text that is only ever added to, with a typed answer to each question."""
