"""All that knows Discord: the client, its cogs and the tracker."""
