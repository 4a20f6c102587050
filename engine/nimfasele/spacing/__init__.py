"""Finds wrong gaps: rules for what is certain, a network for the rest."""
