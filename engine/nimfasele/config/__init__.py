"""Settings and projects."""
