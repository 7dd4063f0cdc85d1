"""Play over SSH: connections, who people are, and the lobby. Each connection runs the same app as local play."""
