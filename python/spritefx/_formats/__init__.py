"""The file formats that `save` writes."""
