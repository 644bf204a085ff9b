"""A first look at every shader in a project."""
