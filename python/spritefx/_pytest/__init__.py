"""The pytest plugin.

pytest loads `plugin` in every run, so what it imports at once needs only the standard library.
"""
