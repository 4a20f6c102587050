"""`nimfasele open`: serves the right-to-left editor to a browser, and keeps its file."""
