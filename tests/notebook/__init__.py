"""Previews and the widget."""
