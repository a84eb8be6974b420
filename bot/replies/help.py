"""`/help`."""

from analytics.charts import steps
from bot.replies.guide import how_to_record
from bot.replies.questions import Help
from bot.replies.reply import Reply
from bot.results.group import Group

_COMMANDS = """**The group** `/today` · `/leaderboard period:week` · `/trends view:words`
**Players** `/stats` · `/form` · `/compare player:@Ada`
**Words** `/predict word:xylem` · `/difficulty puzzle:yesterday`
**Crosswords** `/crossword log unsolved:2` · `undo` · `fit` · `estimate` · `puzzles`
**Just for you** `/remind time:20:00` · `/export` · `/privacy`
**Admins** `/setup` · `/backfill` · `/import` · `/link` · `/remove`"""


def help_reply(_: Group, question: Help) -> Reply:
    captions = ["Paste a share", "It is recorded" if question.sees_content else "Record result", "Ask who is best"]
    picture = steps.draw("Play, paste, and see who is really best", "Today's word is never shown.", captions)
    return Reply(
        f"{how_to_record(question.sees_content)}\n{_COMMANDS}", picture, f"Three steps: {'; '.join(captions)}."
    )
