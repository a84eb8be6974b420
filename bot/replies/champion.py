"""The picture of a contest's champions."""

from analytics.charts import champion as chart
from analytics.charts.lettering import drawable
from analytics.charts.panels import Line, Panel
from bot.core.dates import written
from bot.core.wording import count, escape, plain
from bot.figures.contests import Contest, contest_of, game_keyed, key_of
from bot.figures.periods import period_named
from bot.figures.records import personal_bests
from bot.figures.tallies import averages_of, games_of
from bot.games.rules import rule_text
from bot.replies import league, names, phrases
from bot.replies.dispatch import answers
from bot.replies.questions.contests import Champion, Leaderboard, Records
from bot.replies.reply import Choice, Reply
from bot.results.group import Group


@answers
def champion(question: Champion, group: Group) -> Reply:
    contest = contest_of(group, game_keyed(group, question.game), period_named(group, question.period))
    return celebration(contest) if contest.champions else Reply(f"There is no champion {escape(contest.period.label)}.")


def celebration(contest: Contest) -> Reply:
    group, period, game, champions = contest.group, contest.period, contest.game, contest.champions
    several, week = len(champions) > 1, f"the week of {written(period.dates.first)}"
    when = week if period.unit == "week" else period.name
    honour = f"{game.name if game else 'Overall'} champion{'s' * several} of {when}"
    total = f"{league.total_text(contest, champions[0])}{' each' * several}"
    shown = [names.drawn(group.players[player]) for player in champions[: 3 if len(champions) == 3 else 2]]
    shown += [f"and {len(champions) - len(shown):,} more"] * (len(champions) > 3)

    panels = [Panel("Final table", league.race_panel(contest).lines), _how(contest)]
    contests = [] if game else [contest_of(group, one, period, contest.through) for one in games_of(group, None)]
    by_game = {one.game.name: one for one in contests if one.game and one.champions}
    if by_game:
        lines = [
            Line(name, league.total_text(one, one.champions[0]), phrases.who(group, one.champions, phrases.short, 20))
            for name, one in by_game.items()
        ]
        panels.append(Panel("Champions of each game", lines, wide=True))
    feat = ", ".join(filter(None, [total, league.margin(contest, phrases.short)]))
    picture = chart.draw(drawable(honour), shown, feat, panels, seed=period.dates.first.toordinal())

    headline = f"🏆 **{escape(honour)}: {phrases.who(group, champions, room=80)}**"
    text, unsaid = phrases.fitted(headline, [f"Won with {', '.join(filter(None, [total, league.margin(contest)]))}."])
    others = [f"{name}: {phrases.who(group, one.champions)}" for name, one in by_game.items()]
    return Reply(
        text,
        picture,
        f"A gold cup. {plain(honour)}: {phrases.who(group, champions, names.spoken, 200)}, with {total}.",
        {"champions": sorted(group.players[player].name for player in champions)},
        details="\n".join([*unsaid, rule_text(contest.rule, game), *others[:20]]),
        controls=(
            Choice("Final table", Leaderboard(key_of(game), period.lasting_key)),
            Choice("Records", Records(key_of(game))),
        ),
    )


def _how(contest: Contest) -> Panel:
    """A sole champion's own figures, and else the contest's."""
    group, table, game, dates = contest.group, contest.table, contest.game, contest.period.dates
    if len(contest.champions) > 1:
        sizes = {"Players": len(table.standings.order), "Games": table.games.sum(), "Days": len(contest.days)}
        return Panel("The contest", [Line(label, f"{size:,}") for label, size in sizes.items()])
    [player] = contest.champions
    lines = [Line("Puzzles won", f"{table.wins[player]:,} of {table.games[player]:,}")]
    if game:
        average, best = averages_of(group, game, dates)[player], personal_bests(group, game, dates).score[player]
        lines += [Line("Median" if game.scale.kind == "time" else "Average", game.figure(average))]
        lines += [Line("Best", game.write(best) if game.out_of else game.mark(best))]
    else:
        lines.append(Line("Days played", f"{contest.days_played(player):,} of {dates.days:,}"))
    return Panel("How it was won", [*lines, Line("Field", count(len(table.standings.order), "player"))])
