"""Images as arrays: reading them, and the forms in which users hand them over."""
