"""Source code: comments and template text are prose, and strings may be."""
