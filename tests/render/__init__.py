"""The renderer, and the process that it lives in."""
