"""A module for each LSP feature. Each has `register(server)`."""
