"""Line mode on a server: the lobby and shared tables, for SSH and the web alike."""
