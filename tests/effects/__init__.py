"""What the effects draw."""
