"""Messages from NYT's official Wordle app. Each function also takes `at` and `silent`."""

from discord.utils import escape_markdown

from tests.loopback.messages import COMPONENTS_V2, CONTAINER, TEXT_DISPLAY
from tests.loopback.users import User

APP = User(1211781489931452447, "Wordle", bot=True)


def post(channel, text, *, app=APP, extra=None, **details):
    """Any text from the app. Pass another bot's user as `app` for a look-alike."""
    marks = {"application_id": str(app.id), "webhook_id": str(app.id)}
    return channel.post(app, text, extra=marks | (extra or {}), **details)


def recap(channel, scores, *, streak=1, **details):
    """The daily recap. `scores` maps 1..6 and "X" to players: a member is mentioned, a string is a plain @name."""
    ranked = sorted(scores, key=str)
    names = {
        score: " ".join(f"@{escape_markdown(who)}" if isinstance(who, str) else who.mention for who in players)
        for score, players in scores.items()
    }
    if ranked == ["X"]:
        return post(channel, f"Nobody got yesterday's Wordle... but today is a new day {names['X']} 🌞", **details)
    article = "an" if str(streak).startswith("8") or streak in (11, 18) else "a"
    lines = [f"**Your group is on {article} {streak} day streak!** 🔥 Here are yesterday's results:"]
    lines += [f"{'👑 ' if score == ranked[0] else ''}{score}/6: {names[score]}" for score in ranked]
    return post(channel, "\n".join(lines), **details)


def share(member, channel, text, **details):
    """The answer to a member's /share."""
    components = [{"type": CONTAINER, "id": 1, "components": [{"type": TEXT_DISPLAY, "id": 2, "content": text}]}]
    metadata = {"id": str(channel.discord.snowflake(details.get("at"))), "type": 2, "user": member.user.payload()}
    extra = {"type": 20, "interaction_metadata": metadata}
    return post(channel, "", components=components, flags=COMPONENTS_V2, extra=extra, **details)
