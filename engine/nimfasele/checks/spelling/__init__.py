"""The speller: a noisy channel finds doubtful words, and boosted trees decide which of them are wrong."""
