"""Sabacc in a terminal. The command line and the files are the interface; every module here is private."""

__version__ = "0.1.0"
