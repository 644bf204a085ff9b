"""Saving frames."""
