"""Reads and saves users' files."""
