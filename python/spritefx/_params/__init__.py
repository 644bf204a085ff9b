"""Parameters: describing, checking and broadcasting what users give an effect."""
