"""One function a command, and the public `Game`."""
