"""Source code, whose comments, strings and template text get advice."""
