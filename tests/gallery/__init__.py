"""The gallery, and a whole folder under regression."""
