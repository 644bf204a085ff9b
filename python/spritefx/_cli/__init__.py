"""The spritefx command."""
