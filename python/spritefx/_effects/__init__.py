"""The effects that users make."""
