"""Other messengers' chat exports, as messages for `bot.reading.messages`."""
