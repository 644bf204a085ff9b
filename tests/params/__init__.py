"""Checking and broadcasting parameters."""
