"""The Nimfasele language server."""
