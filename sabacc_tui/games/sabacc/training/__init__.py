"""The trainer for the master's two networks. It needs the `train` extra. See docs/bots.md."""
