"""Training for the spacing task: which gap follows each character."""
