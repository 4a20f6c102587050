"""What is known of Persian: affixes, counts, word classes and phrases, and how to tell other languages from it."""
