"""Makes the speller: its lexicon and its three sets of trees."""
