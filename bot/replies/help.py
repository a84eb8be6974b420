"""`/help`."""

from analytics.charts import steps
from bot.core.wording import listing
from bot.games.registry import CROSSWORD, GAMES
from bot.replies.dispatch import answers
from bot.replies.questions.players import Help
from bot.replies.reply import Reply
from bot.results.group import Group

_COMMANDS = """**Contests** `/today` `/leaderboard` `/records` `/trends`
**Players** `/stats` `/compare` `/form` `/luck`
**Puzzles** `/predict` `/difficulty` `/crossword`
**Just yours** `/results` `/remind` `/export` `/privacy`
**Admins** `/setup` `/season` `/backfill` `/import` `/link` `/remove`"""

_EXAMPLES = """`/today` Everyone's results, and what you have left to play
`/leaderboard game:overall period:month` The race for the title
`/records` Champions, records and personal bests
`/stats game:queens` A player's card
`/compare player:@Ada` Your record, and who is really better
`/form` Your last games, and your next
`/luck` Good or lucky? Also on any Wordle: Apps, then **Skill and luck**
`/predict word:xylem` and `/difficulty puzzle:yesterday` How hard a word is
`/trends view:words` Turnout, hard mode and the hardest words
`/crossword log unsolved:2` Also `undo`, `fit`, `estimate` and `puzzles`
`/results` Correct or delete your own entries
`/remind time:20:00` A nudge on days you have not played
`/export` and `/privacy` Take your data, stop tracking or delete it
**With Manage Server**
`/setup` Time zone, channels, the daily recap, games on and off
`/season start name:Spring days:30` and `/season cancel` A contest of your own
`/backfill` and `/import` Past results, from channels, sheets and chat exports
`/link` Gives a member the results under a name
`/remove` Strikes a result"""


@answers
def help_reply(question: Help, _: Group) -> Reply:
    games = [game.name for game in GAMES.values() if game is not CROSSWORD]
    what = f"a share of any of {len(games)} daily games, or a count like `Guardian 29,412: 3 missed`"
    if question.sees_content:
        how, step = f"Paste {what}, and I record it with a ✅.", "It is recorded"
    else:
        how, step = f"Paste {what}. Then choose Apps, **Record result** in its menu.", "Record result"
    captions = ["Paste a share", step, "Ask who is best"]
    return Reply(
        f"{how}\n{_COMMANDS}",
        steps.draw("Play, paste, and see who is really best", "Today's word is never shown.", captions),
        f"Three steps: {'; '.join(captions)}.",
        details=f"{_EXAMPLES}\n**Games** {listing(games, 2000)}. I also read NYT's Wordle app, and any crossword.",
    )
