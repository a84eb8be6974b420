"""The message reader's speed on chat, and on messages made to be slow: python -m benchmarks.parser"""

import random
from datetime import UTC, datetime
from functools import partial

from benchmarks.timing import milliseconds
from bot.reading.messages import read_message

NOW = datetime(2026, 6, 28, 12, tzinfo=UTC)
KNOWN = {"guardian": "Guardian"}
SHARE = "Wordle 1,835 3/6\n\n⬛🟨⬛⬛⬛\n⬛🟩🟨⬛⬛\n🟩🟩🟩🟩🟩"
CHAT = [
    "morning all",
    "that was a tough one today 😅",
    "wordle was brutal, I nearly lost my streak",
    "anyone up for lunch at 12:30? the usual place",
    "lol",
    "I left my keys at yours, can you bring them tomorrow",
    "https://example.com/a/long/link?with=options&and=more",
    "<@123456789012345678> did you see this?",
    "the crossword took 2 hours and I still don't get 14 across",
    "no spoilers please, haven't played yet",
    "Happy birthday!!! 🎉🎂 hope it's a good one",
    "yeah that makes sense, I think we should just go with the first plan and see how it works out next week",
    "ok",
    "my train is late again",
    "same, I always start with the same word",
    "thanks, that was it",
]
SLOW = [
    "Wordle 1 1/6 ",
    "Wordle ",
    "1,",
    "🟩",
    "🟩\n",
    " ",
    ":a",
    "crossword 1 missed, ",
    "Times 1/",
    "> ",
    "dnf\n",
    "*",
]


def read_all(messages):
    for text in messages:
        read_message(text, NOW, UTC, KNOWN)


def main():
    kinds = {"chat": random.Random(0).choices(CHAT, k=20_000), "shares": [SHARE] * 2000}
    for name, messages in (kinds | {"crossword counts": ["Guardian 29,412: 3 missed"] * 2000}).items():
        print(f"{name}: {1000 * len(messages) / milliseconds(partial(read_all, messages)):,.0f} a second")
    print("\nMilliseconds for a message of 1,000; 4,000; 16,000 characters that repeats")
    for piece in SLOW:
        texts = (("Wordle 1,835 3/6 missed\n" + piece * length)[:length] for length in (1000, 4000, 16_000))
        print(f"{piece!r:24}", "; ".join(f"{milliseconds(partial(read_all, [text])):.2f}" for text in texts))


if __name__ == "__main__":
    main()
