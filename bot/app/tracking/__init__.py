"""From Discord messages to stored submissions."""
