"""Training for the noun-phrase task."""
