"""The one owner of writing files. It needs only the standard library."""
