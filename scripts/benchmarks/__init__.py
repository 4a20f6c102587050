"""The groups of rows that benchmark.py prints."""
