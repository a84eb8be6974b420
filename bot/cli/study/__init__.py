"""`guesswork study`: a table of daily results in, the contest paper's four tasks out."""
