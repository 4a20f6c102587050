"""The rules, each beside the model that serves it. `catalog.py` lists them."""
