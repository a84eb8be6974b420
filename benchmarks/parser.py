"""The message reader's speed on chat, and on messages made to be slow: python -m benchmarks.parser [DATA]

With the data folder it also reads the shares of shares.jsonl, as they are and as people paste them.
"""

import json
import random
import sys
import time
import timeit
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.games.registry import GAMES
from bot.reading.messages import read_message
from tests.shares import share_text

NOW = datetime(2026, 9, 28, 12, tzinfo=UTC)
KNOWN = {"guardian": "Guardian", "times": "Times", "ft": "FT", "parishnews": "Parish News"}
SHARES = [share_text(key, NOW.date(), max(game.scale.lowest, 3)) for key, game in GAMES.items()]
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
    "done with work at last, who's around tonight?",
    "can't believe I got purple first in connections",
    "see you in 10",
    "haha no way 😂",
]
PROSE = [
    "We drove to the coast on Saturday and spent most of the afternoon looking for somewhere to park.",
    "I got Wordle in 3 today, but Connections was a disaster from start to finish.",
    "All of us thought the meeting was at 10, so half of the room was still empty when it began.",
    "The Times crossword is the hardest of them all, if you ask my father.",
    "She said she’d left two parcels with the neighbours, though I can only find one.",
    "Has anyone tried Strands lately? It seems to have got much easier since the spring.",
    "If the weather holds, we could walk over the hill and catch the last bus home.",
    "I have read that book three times and I still could not tell you how it ends.",
    "My sister is flying to New York on the 14th and wants to know what to pack.",
    "Sorry, I’m running late again, so please start without me 😅",
    "There is a lot of washing up to be done before anyone goes anywhere.",
    "Queens is the only one of the LinkedIn games that I look forward to.",
]
SLOW = [
    "Wordle 1 1/6 ", "Wordle ", "1,", "1", "🟩", "🟩\n", "🟩 a", " ", "\n", ":a", "crossword 1 missed, ",
    "Times 1/", "> ", "dnf\n", "*", "|", "done ", "Times done, ", "✅", "1m ", "1️⃣", "🔵",
    "🟣 ", "(a) ", "“", "abcde ", "&a", "Archive 1 ",
]  # fmt: skip
PASTINGS = {
    "as they are": lambda text: text,
    "with chat around them": lambda text: f"ugh, 2 hours of sleep\nphew {text} so close\nhow did you all do?",
    "with CRLF": lambda text: "\r\n".join(text.splitlines()),
    "on one line": lambda text: " ".join(text.split()),
    "in a spoiler": lambda text: f"||{text}||",
}


def seconds(messages, repeat):
    def read_all():
        for text in messages:
            read_message(text, NOW, UTC, KNOWN)

    return min(timeit.repeat(read_all, timer=time.process_time, number=1, repeat=repeat))


def slowest(length):
    """Any share, cut off anywhere in its heading and followed by one piece over and over, in lines or in one."""
    openings = {share[:cut] for share in SHARES for cut in (20, 45, len(share))} | {"Times ", "Scoredle 3/6"}
    texts = [(opening + piece * length)[:length] for opening in openings for piece in SLOW]
    texts += [(opening * length)[:length] for opening in openings]
    texts += [((f"Times done {piece * 400}")[:399] + "\n") * (length // 400) for piece in SLOW]
    return sorted(texts, key=lambda text: seconds([text], 1))[-5:]


def is_right(share, paste, days_late):
    game = GAMES.get(share["game"])
    day = date.fromisoformat(share["date"] or share.get("posted") or "2026-12-01")
    if game and share["puzzle"]:
        day = game.calendar.day_of(share["puzzle"])
    sent_at = datetime(day.year, day.month, day.day, 15, tzinfo=UTC) + timedelta(days=days_late)
    reading = read_message(paste(share["text"]), sent_at, UTC, {})
    archive = days_late > 7 or share.get("note") == "archive play"
    found = [(claim.game, claim.day, claim.score, claim.archive) for claim in reading.claims]
    return not reading.problems and found == ([(game.key, day, share["score"], archive)] if game else [])


def main():
    kinds = {"chat": random.Random(0).choices(CHAT, k=20_000), "prose": PROSE * 1000, "shares": SHARES * 20}
    for name, messages in (kinds | {"crossword counts": ["Guardian 29,412: 3 missed"] * 500}).items():
        print(f"{name}: {len(messages) / seconds(messages, 7):,.0f} a CPU-second")
    print("\nMilliseconds for the slowest messages of 4,000 characters, and for four times their length")
    for text in slowest(4000):
        longer = text + text[-2000:] * 6
        print(f"{1000 * seconds([text], 3):.1f}; {1000 * seconds([longer], 3):.1f}  {text[:60]!r}")
    if len(sys.argv) > 1:
        shares = list(map(json.loads, Path(sys.argv[1], "shares.jsonl").read_text(encoding="utf-8").splitlines()))
        print(f"\nRight of {len(shares)} shares, posted on their day and 200 days later")
        for name, paste in PASTINGS.items():
            print(f"{name}:", *(sum(is_right(share, paste, late) for share in shares) for late in (0, 200)))


if __name__ == "__main__":
    main()
