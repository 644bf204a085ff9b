"""Comparing pictures and animations."""
