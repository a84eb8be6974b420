"""Files into the store and results out of it, for the slash commands and the command line alike."""
