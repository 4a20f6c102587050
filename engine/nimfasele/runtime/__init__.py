"""Runs the models, and shares work among the cores."""
