import csv
import io

from bot import transfers
from bot.core.claims import Sheet, WordleClaim
from bot.core.players import Player
from bot.sheets.sheets import read_sheet
from tests.groups import NOW, TODAY
from tests.live import share
from tests.loopback import File


def cells(file):
    return list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))


async def test_an_import_is_all_or_nothing_and_repeats_harmlessly(live, guild, general, ada):
    good = "Our scores\n\nDATE;Ada;Cy\n19/06/2021;3;X\n20/06/2021;4/6;\n"
    refused = await ada.run(general, "import", file=File("s.csv", f"{good}21/06/2021;9;1\n".encode()))
    assert "6" in refused.text and not await live.scores(guild)
    for expected in ("3 new", "0 new"):
        assert expected in (await ada.run(general, "import", file=File("s.csv", good.encode("utf-8-sig")))).text
        assert await live.scores(guild) == {("Ada", 0): 3, ("Cy", 0): 7, ("Ada", 1): 4}


async def test_a_log_that_names_nobody_is_the_chosen_players(live, guild, general, ada, ben):
    log = File("log.tsv", b"date\tunsolved\n2012-03-14\t2\n2012-03-14\t0\n2012-03-15\t5\n")
    await ada.run(general, "import", file=log, player=ben)
    assert await live.unsolved(guild) == [("ben", "", 0), ("ben", "", 2), ("ben", "", 5)]


async def test_an_export_is_private_inert_and_imports_back_whole(live, discord, guild, general, ada, ben):
    discord.answers.words |= {TODAY: "zesty", TODAY - 3: "crane"}
    await live.bot.answers.ensure(TODAY), await live.bot.answers.ensure(TODAY - 3)
    sly = guild.member("sly", nick="=HYPERLINK(1)")
    sly.post(general, share(TODAY, 3, ".Y.../GY..Y/GGGGG", hard=True))
    ben.post(general, f"{share(TODAY - 3, 7)}\n{share(TODAY - 90, 2)}\nTimes cryptic 27/30")
    ada.post(general, "I solved the 6/09/2026 New York Times Mini Crossword in 0:52!")
    await live.settle()
    mine = await ben.run(general, "export")
    assert mine.ephemeral and {row["player"] for row in cells(mine.files[0])} == {str(ben.id)}
    assert "Manage Server" in (await ben.run(general, "export", scope="server")).text
    [whole] = (await ada.run(general, "export")).files
    assert not any(cell.startswith("=") for row in cells(whole) for cell in row.values())
    assert b"crane" in whole.data.lower() and b"zesty" not in whole.data.lower()

    other = discord.guild("Other")
    admin = other.admit(ada.user, manager=True)
    await admin.run(other.general, "import", file=File(whole.name, whole.data))
    assert (await admin.run(other.general, "export")).files[0].data == whole.data


def test_a_large_export_is_split_into_files_that_each_import(monkeypatch):
    monkeypatch.setattr(transfers, "UPLOAD_BYTES", 3000)
    players = [Player.user(10**17 + number, f"P{number}") for number in range(20)]
    sheet = Sheet([(player, WordleClaim(puzzle, 4)) for puzzle in range(30) for player in players])
    files = transfers.uploads(sheet)
    rows = [row for file in files for row in read_sheet(file, "a.csv", NOW.date(), players[0]).wordles]
    assert len(files) > 1 and max(map(len, files)) <= 3000
    assert len(rows) == 600 and set(rows) == set(sheet.wordles)


async def test_an_import_says_whose_it_was_and_can_be_taken_back(live, guild, general, ada):
    ada.post(general, share(1000, 3))
    sheet = File("mine.csv", b"puzzle,score,unsolved\n1000,3,\n1001,4,2\n")
    assert "all of them Ada's" in (await ada.run(general, "import", file=sheet)).text
    assert "3 results" in (await ada.run(general, "import", file=sheet, undo=True)).text
    assert await live.scores(guild) == {("ada", 1000): 3} and not await live.unsolved(guild)
    assert "a `puzzle` or `date`" in (await ada.run(general, "import", file=File("a.csv", b"a,b\n1,2"))).text
