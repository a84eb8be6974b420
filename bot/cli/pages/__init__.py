"""Replies as an HTML page, without Discord: the demo and `guesswork report`."""
