"""Makes the count tables and trains the judge."""
