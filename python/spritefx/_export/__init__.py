"""Writing a tuned sprite as the files that an engine loads."""
