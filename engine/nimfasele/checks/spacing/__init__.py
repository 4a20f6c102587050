"""The rules about gaps, and the network and the judge behind them."""
