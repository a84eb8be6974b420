"""What only Wordle has: its grid, its words and their secrecy."""
