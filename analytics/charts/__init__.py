"""One module per picture, all in one theme. They draw results and compute none."""
