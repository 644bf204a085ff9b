"""Passes that each turn one `Unit` into another."""
