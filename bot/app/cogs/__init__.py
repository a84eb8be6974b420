"""Discord's side of each feature: read the options, ask for a reply, send it."""
