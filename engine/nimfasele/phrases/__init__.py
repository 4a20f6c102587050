"""Finds noun phrases."""
