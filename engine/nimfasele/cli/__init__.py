"""The nimfasele command."""
