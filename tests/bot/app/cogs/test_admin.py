from tests.groups import TODAY
from tests.live import share
from tests.loopback import File, nyt


async def test_admin_commands_need_manage_server_even_if_the_default_is_overridden(live, discord, general, ada, ben):
    uses = {
        "setup": {"reactions": False},
        "backfill": {},
        "import": {"file": File("a.csv", b"puzzle,score\n1,1")},
        "link": {"name": "Sam", "player": ben},
        "remove": {"player": ada, "puzzle": "1"},
        "season start": {"name": "Spring", "days": 7},
    }
    hidden = {command["name"] for command in discord.commands if command.get("default_member_permissions")}
    assert hidden == {command.split()[0] for command in uses}
    for command, options in uses.items():
        answer = await ben.run(general, command, bypass_permissions=True, **options)
        assert answer.ephemeral and "Manage Server" in answer.text


async def test_setup_chooses_channels_and_reactions(live, guild, general, ada):
    games, noise = guild.channel("games"), guild.channel("noise")

    async def counted(day):
        places = {"general": general, "games": games, "thread": games.thread("t"), "noise": noise}
        for name, place in places.items():
            guild.member(name).post(place, share(TODAY - day, 3))
        return {name for name, puzzle in await live.scores(guild) if puzzle == TODAY - day}

    await ada.run(general, "setup", ignore=noise)
    assert await counted(0) == {"general", "games", "thread"}
    assert f"only <#{games.id}>" in (await ada.run(general, "setup", track=games)).text
    assert await counted(1) == {"games", "thread"}
    await ada.run(general, "setup", track_all=True, reactions=False)
    assert len(await counted(2)) == 4
    assert not noise.messages[-1].reactions


async def test_setup_reads_zones_and_times_and_refuses_what_cannot_work(live, guild, general, ada):
    suggested = await ada.autocomplete(general, "setup", "timezone", "new york")
    assert [choice["value"] for choice in suggested.choices] == ["America/New_York"]
    answer = await ada.run(general, "setup", timezone="tokyo", recap_channel=general, recap_time="7:30 pm")
    assert "Asia/Tokyo" in answer.text and "19:30" in answer.text
    assert "time zone" in (await ada.run(general, "setup", timezone="../etc/passwd", reactions=False)).text
    assert "time of day" in (await ada.run(general, "setup", recap_time="25:00")).text
    plain = guild.channel("plain")
    plain.permit(attach_files=False)
    assert "Attach Files" in (await ada.run(general, "setup", recap_channel=plain)).text
    assert (await ada.run(general, "setup")).text == answer.text


async def test_a_removed_result_stays_removed(live, guild, general, ada, ben):
    ben.post(general, share(TODAY, 1))
    await live.settle()
    assert "no result" in (await ada.run(general, "remove", player=ben, puzzle="yesterday")).text
    assert "Ben Smith's 1/6" in (await ada.run(general, "remove", player=ben, puzzle=f"{TODAY:,}")).text
    await ada.run(general, "backfill")
    await ada.run(general, "import", file=File("a.csv", f"player,puzzle,score\n{ben.id},{TODAY},1".encode()))
    again = ben.post(general, share(TODAY, 2))
    assert not await live.scores(guild)
    assert general.sent[-1].reply_to is again and not again.reactions
    await ada.run(general, "remove", player=ben, puzzle="today", undo=True)
    assert await live.scores(guild) == {("ben", TODAY): 1}


async def test_a_link_corrects_a_name_taken_for_the_wrong_member(live, guild, general, ada, ben):
    guild.member("sam", nick="Lurker")
    guild.member("newcomer", nick="Jo")
    nyt.recap(general, {3: ["Sam"], 4: ["Jo"]})
    assert await live.scores(guild) == {("Sam", TODAY - 1): 3, ("newcomer", TODAY - 1): 4}
    await ada.run(general, "link", name="Jo", player=ben)
    assert await live.scores(guild) == {("Sam", TODAY - 1): 3, ("ben", TODAY - 1): 4}


async def test_any_games_result_can_be_removed(live, guild, general, ada, ben):
    ben.post(general, "Queens #770 | 0:47\nGuardian 29,412: 3 missed\nGuardian 29,413: 1 missed")
    await live.settle()
    assert "0:47 in Queens 770" in (await ada.run(general, "remove", player=ben, game="queens", puzzle="770")).text
    await ada.run(general, "remove", player=ben, game="crossword", puzzle="guardian 29412")
    assert not await live.results(guild, "queens") and await live.unsolved(guild) == [("ben", "Guardian", 1)]
    await ada.run(general, "remove", player=ben, game="crossword", puzzle="Guardian 29,412", undo=True)
    assert len(await live.unsolved(guild)) == 2


async def test_a_game_turned_off_is_not_recorded_until_it_is_on_and_read_again(live, guild, general, ada):
    assert "all but Queens" in (await ada.run(general, "setup", game_off="queens")).text
    alone, mixed = ada.post(general, "Queens #770 | 0:47"), ada.post(general, f"{share(TODAY, 3)}\nQueens #769 | 1:00")
    assert not await live.results(guild, "queens") and not alone.reactions and mixed.reactions
    assert [choice["value"] for choice in (await ada.autocomplete(general, "setup", "game_on", "")).choices] == [
        "queens"
    ]
    await ada.run(general, "setup", game_on="Queens")
    await ada.run(general, "backfill")
    assert [score for *_, score in await live.results(guild, "queens")] == [60, 47]


async def test_a_game_option_suggests_the_servers_own_games_first(live, general, ada):
    ada.post(general, "Tango #611 | 0:47")
    await live.settle()
    suggested = (await ada.autocomplete(general, "remove", "game", "")).choices
    assert [choice["value"] for choice in suggested[:2]] == ["tango", "wordle"] and len(suggested) == 25
    assert (await ada.autocomplete(general, "remove", "puzzle", "")).choices[0]["name"].startswith("Tango 611")
