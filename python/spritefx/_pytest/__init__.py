"""The pytest plugin.

pytest loads `plugin` in every run, so it, `names` and `folder` import only the standard library.
"""
