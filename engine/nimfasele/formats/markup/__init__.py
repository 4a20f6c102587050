"""Documents: prose with markup in it."""
