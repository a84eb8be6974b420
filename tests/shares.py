"""Any game's result as its Share button writes it, for tests and benchmarks to paste."""

from bot.core.claims import Claim
from bot.games.registry import GAMES
from bot.games.wordle.shares import write_share

KEYCAPS = [f"{digit}\ufe0f\u20e3" for digit in range(10)] + list("🔟🕚🕛🕐")
LEVELS = {"easy": "🟢", "medium": "🟡", "hard": "🔴"}
GROUPS = ["🟨" * 4, "🟩" * 4, "🟦" * 4, "🟪" * 4]


def guesses(score, miss, hit):
    return [miss] * 6 if score is None else [miss] * (score - 1) + [hit]


def lines(items, width):
    return ["".join(items[start : start + width]) for start in range(0, len(items), width)]


def boards(score, count, most):
    """Different guesses, one a board, that add up to the score."""
    solved, spare = list(range(1, count + 1)), (score or 0) - count * (count + 1) // 2
    for place in reversed(range(count)):
        step = max(min(spare, most - count), 0)
        solved[place], spare = solved[place] + step, spare - step
    return lines([KEYCAPS[guess] for guess in solved[:-1]] + [KEYCAPS[solved[-1]] if score else "🟥"], 2)


def waffle(score):
    inner = iter(["⬛"] * 5 if score is None else ["⭐"] * score + ["🟩"] * (5 - score))
    rows = ["🟩🟩🟩🟩🟩", "?⬜🟩⬜?", "🟩🟩?🟩🟩", "?⬜🟩⬜?", "🟩🟩🟩🟩🟩"]
    return ["".join(next(inner) if tile == "?" else tile for tile in row) for row in rows]


def share_text(key, day, score):
    """The share of that day's puzzle. A score of None is a failure."""
    game = GAMES[key]
    score = int(score) if score is not None and score == int(score) else score
    number, mark = game.calendar.number_on(day), game.mark(score)
    american = f"{day.month}/{day.day}/{day.year}"
    match key.split("-"):
        case ["wordle"]:
            return write_share(Claim(key, day, number, score, grid="/".join(guesses(score, ".Y.G.", "GGGGG"))))
        case ["crossword"]:
            share = [f"Crossword {day}: {score} unsolved"]
        case ["connections"]:
            rows = ["🟨🟩🟨🟨"] * (4 if score is None else score) + GROUPS * (score is not None)
            share = ["Connections", f"Puzzle #{number}", *rows]
        case ["strands"]:
            share = [f"Strands #{number}", "“On a theme”", *lines("💡🔵" * score + "🔵🔵🟡🔵🔵", 4)]
        case ["nyt", edition]:
            name = "Daily" if edition == "crossword" else edition.title()
            share = [f"I solved the {american} New York Times {name} Crossword in {mark}!"]
        case ["pips", level]:
            share = [f"Pips #{number} {level.title()} {LEVELS[level]}", mark]
        case ["pinpoint"]:
            row = ["🤔"] * 5 if score is None else ["🤔"] * (score - 1) + ["📌"] + ["⬜"] * (5 - score)
            share = [f"Pinpoint #{number:,}", f"{' '.join(row)} ({mark}/5)", "lnkd.in/pinpoint."]
        case ["bandle"]:
            share = [
                f"Bandle #{number} {mark.lower()}/6",
                "".join(guesses(score, "🟥", "🟩")).ljust(6, "⬜"),
                "#Bandle",
            ]
        case ["framed"]:
            share = [f"Framed #{number}", " ".join("🎥" + "".join(guesses(score, "🟥", "🟩")).ljust(6, "⬛"))]
        case ["globle"]:
            rows = "\n".join(lines(guesses(score, "🟧", "🟩"), 8))
            share = [
                f"🌎 {day:%b} {day.day}, {day.year} 🌍",
                "🔥 3 | Avg. Guesses: 7.4",
                f"{rows} = {score}",
                "#globle",
            ]
        case ["worldle"]:
            share = [f"#Worldle #{number} ({day:%d.%m.%Y}) {mark}/6", *guesses(score, "🟩🟩🟨⬜⬜➡️", "🟩🟩🟩🟩🟩🎉")]
        case ["tradle"]:
            share = [f"#Tradle #{number} {mark}/6", *guesses(score, "🟩🟩🟨⬜⬜", "🟩" * 5)]
        case ["flagle"]:
            tiles = ("🟥" * (6 if score is None else score - 1)).ljust(6, "🟩")
            share = [f"#Flagle #{number} ({day:%d.%m.%Y}) {mark}/6", *lines(tiles, 3)]
        case ["travle"]:
            result = "(2 away)" if score is None else f"+{score}"
            share = [f"#travle #{number} {result}", "🟧" * (5 if score is None else score) + "✅✅"]
        case ["timeguessr"]:
            share = [f"TimeGuessr #{number} {mark}/50,000", *["🌎🟩🟩🟨 📅🟩⬛⬛"] * 5]
        case ["maptap"]:
            share = [f"www.maptap.gg {day:%B} {day.day}", "97🔥 88🎉 91👑 72🙂 80🌞", f"Final score: {score}"]
        case ["minute", "cryptic"]:
            result = f"🏆 {score} hints – 2 under the community par (51,300 solvers so far)."
            share = [
                f"Minute Cryptic - {day.day} {day:%B}, {day.year}",
                '"A clue" (6)',
                "⚪️" * score + "🟣" * 6,
                result,
            ]
        case ["catfishing"]:
            tiles = ("🐈" * int(score) + "🥚" * (score % 1 > 0)).ljust(10, "🐟")
            share = ["catfishing.net", f"#{number} - {mark}/10", *lines(tiles, 5)]
        case ["krillion"]:
            share = [f"Krillion #{number} 🦐", mark]
        case ["waffle"]:
            share = [f"#waffle{number} {mark}/5", "", *waffle(score)]
        case ["nerdle"]:
            share = [f"nerdlegame {number} {mark}/6", "", *guesses(score, "🟩🟪⬛⬛🟪⬛🟩⬛", "🟩" * 8)]
        case ["quordle"]:
            share = [f"🙂 Daily Quordle {number}", *boards(score, 4, 9)]
        case ["octordle"]:
            share = [f"Daily Octordle #{number}", *boards(score, 8, 13), f"Score: {score or 42}"]
        case ["contexto"]:
            result = "but I gave up in 61" if score is None else f"and got it in {score}"
            share = [f"I played contexto.me #{number} {result} guesses."]
        case _:
            share = [f"{game.name} #{number:,} | {mark}", f"lnkd.in/{key.replace('-', '')}."]
    return "\n".join(share)
