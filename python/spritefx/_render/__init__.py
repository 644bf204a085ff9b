"""The bridge to the C renderer."""
