"""Characters, words, sentences and edits. Nothing here knows a rule or a model."""
