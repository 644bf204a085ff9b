"""What a notebook shows: previews, plots and the widget."""
