"""A whole project at a glance: finding its shaders, choosing how to show each, and the page."""
