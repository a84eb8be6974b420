"""The `guesswork` command and the pages that it writes."""
