"""What a document keeps up to date under edits."""
