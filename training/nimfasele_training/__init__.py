"""Makes the bundled models, and the published systems they are compared with."""
