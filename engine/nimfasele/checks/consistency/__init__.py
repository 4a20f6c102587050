"""One thing spelled in two ways in one document."""
