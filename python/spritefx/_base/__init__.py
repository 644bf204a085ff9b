"""What every layer may use: limits, optional extras and the wording of errors."""
