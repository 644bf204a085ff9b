"""Behaviour by topic."""
