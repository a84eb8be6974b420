"""Messages from NYT's official Wordle app. Each function also takes `at` and `silent`."""

from discord.utils import escape_markdown

from tests.loopback.app_pictures import draw, png
from tests.loopback.messages import BUTTON, COMPONENTS_V2, CONTAINER, ROW, TEXT_DISPLAY, File
from tests.loopback.users import User

APP = User(1211781489931452447, "Wordle", bot=True)


def post(channel, text, *, app=APP, extra=None, **details):
    """Any text from the app. Pass another bot's user as `app` for a look-alike."""
    marks = {"application_id": str(app.id), "webhook_id": str(app.id)}
    return channel.post(app, text, extra=marks | (extra or {}), **details)


def picture(puzzle, grids):
    """For `files=[...]`. With more than nine players it stops at nine, which is one thing the app might do."""
    return File("image.png", png(draw(puzzle, grids[:9])))


def _button(custom_id):
    return [{"type": ROW, "components": [{"type": BUTTON, "style": 1, "label": "Play now!", "custom_id": custom_id}]}]


def _launched_by(member, channel, at):
    return {
        "interaction_metadata": {"id": str(channel.discord.snowflake(at)), "type": 2, "user": member.user.payload()}
    }


def recap(channel, scores, *, streak=1, **details):
    """The daily recap. `scores` maps 1..6 and "X" to players: a member is mentioned, a string is a plain @name."""
    details.setdefault("components", _button("summary_launch"))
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
    extra = {"type": 20, **_launched_by(member, channel, details.get("at"))}
    return post(channel, "", components=components, flags=COMPONENTS_V2, extra=extra, **details)


def _playing(boards, over):
    names = [escape_markdown(member.nick or member.user.global_name or member.user.username) for member in boards]
    who = " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
    return f"{who} {(('is', 'was'), ('are', 'were'))[len(names) > 1][over]} playing"


def live(channel, puzzle, boards, *, over=False, **details):
    """A live game. `boards` maps members to their rows so far, and the first of them launched it."""
    extra, files = _launched_by(next(iter(boards)), channel, details.get("at")), [picture(puzzle, [*boards.values()])]
    button = _button("live_game_launch")
    return post(channel, _playing(boards, over), files=files, components=button, extra=extra, **details)


def play_on(message, puzzle, boards, *, over=False, **details):
    """The edit that a guess, or another player, makes to a live game."""
    message.files = [picture(puzzle, [*boards.values()])]
    message.edit(_playing(boards, over), **details)
