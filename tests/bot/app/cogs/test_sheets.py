import csv
import io

from bot.app.cogs import sheets
from tests.files import zipped
from tests.groups import TODAY
from tests.live import query, share
from tests.loopback import File
from tests.loopback.interactions import COMPONENT, Interaction

USER_SELECT = 5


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


async def test_an_import_says_whose_it_was_and_can_be_taken_back(live, guild, general, ada):
    ada.post(general, share(1000, 3))
    sheet = File("mine.csv", b"puzzle,score,unsolved\n1000,3,\n1001,4,2\n")
    assert "all of them Ada's" in (await ada.run(general, "import", file=sheet)).text
    assert "3 results" in (await ada.run(general, "import", file=sheet, undo=True)).text
    assert await live.scores(guild) == {("ada", 1000): 3} and not await live.unsolved(guild)
    assert "a `puzzle` or `date`" in (await ada.run(general, "import", file=File("a.csv", b"a,b\n1,2"))).text


async def test_a_refusal_lists_every_bad_row_and_its_button_imports_the_rest(live, guild, general, ada, ben):
    rows = "".join(f"2024-{1 + n // 28:02}-{1 + n % 28:02},oops {n}\n" for n in range(60))
    sheet = File("log.csv", f"date,time\n2023-05-05,0:48\n{rows}".replace("time", "result").encode())
    refused = await ada.run(general, "import", file=sheet, player=ben, game="nyt-mini")
    listed = refused.files[1].data.decode()
    assert all(f"Row {row}: " in listed for row in range(3, 63)) and not await live.results(guild, "nyt-mini")
    done = await ada.click(refused, "Import the other 1 result")
    assert "1 NYT Mini result" in done.text and "Row 62: " in done.files[0].data.decode()
    assert [(name, score) for name, _, _, score in await live.results(guild, "nyt-mini")] == [("ben", 48)]


def pick_member(admin, answer, name, member):
    [menu] = [one for row in answer.components for one in row["components"] if name in one.get("placeholder", "")]
    resolved = {"users": {str(member.id): member.user.payload()}, "members": {str(member.id): member.partial()}}
    data = {"component_type": USER_SELECT, "custom_id": menu["custom_id"], "values": [str(member.id)]}
    return Interaction(admin, answer.channel, COMPONENT, data | {"resolved": resolved}, name, clicked=answer.message)


async def test_a_chat_export_says_who_was_found_and_offers_to_link_them(live, guild, general, ada, ben, database):
    senders = ["Benny", "+44 7700 900123", "Cy", "Di", "Ed", "Zed"]
    chat = "".join(f"[09.06.26, 08:00:00] {name}: {share(TODAY - 1, 3)}\nsecret gossip\n" for name in senders)
    chat += "[09.06.26, 09:00:00] Benny: Queens #770 | 0:47\n"
    done = await ada.run(general, "import", file=File("chat.zip", zipped({"_chat.txt": chat})))
    assert "6 Wordle results and 1 Queens result of 6 players" in done.text and "Benny (2)" in done.text
    assert "now count for" in (await pick_member(ada, done, "Benny", ben)).text
    assert (await live.scores(guild))["ben", TODAY - 1] == 3
    assert "Manage Server" in (await pick_member(ben, done, "Cy", ben)).text
    later = await ada.click(await ada.click(done, "More names"), "More names")
    await pick_member(ada, later, "Zed", ada)
    assert (await live.scores(guild))["ada", TODAY - 1] == 3
    kept = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*")) + done.text.encode()
    assert b"gossip" not in kept and b"900123" not in kept and b"0123" in kept


async def test_a_live_puzzles_words_go_only_into_their_players_own_export(live, general, ada):
    sheet = f"puzzle,guesses\n{TODAY},slate zesty\n{TODAY - 3},slate crane\n"
    await ada.run(general, "import", file=File("s.csv", sheet.encode()))
    for scope, expected in [("server", ["slate crane", ""]), ("mine", ["slate crane", "slate zesty"])]:
        [file] = (await ada.run(general, "export", scope=scope)).files
        assert [row["guesses"] for row in cells(file)] == expected


async def test_a_queued_import_is_not_downloaded_before_its_turn(live, guild, general, ada, database, monkeypatch):
    finished, download = [], sheets._download

    async def noted(*arguments):
        finished.append(query(database, "SELECT count(*) FROM imports WHERE finished")[0][0])
        await download(*arguments)

    monkeypatch.setattr(sheets, "_download", noted)
    asked = [ada.run(general, "import", file=File("s.csv", f"puzzle,score\n{n},3".encode())) for n in (5, 6)]
    for one in asked:
        await one
    assert finished == [0, 1]
