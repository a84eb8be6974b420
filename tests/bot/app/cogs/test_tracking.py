from tests.groups import TODAY, stored_claims
from tests.live import query, running, share
from tests.loopback import nyt


async def test_a_paste_is_on_disk_before_its_reaction_is_asked_for(live, discord, database, general, ada):
    held = discord.delay("PUT", "/reactions/")
    paste = ada.post(general, f"morning all\n{share(TODAY, 3, '.Y.../GY..Y/GGGGG', hard=True)}")
    await discord.until(lambda: held.hits)
    assert query(database, "SELECT number, score, hard FROM submissions") == [(TODAY, 3, 1)]
    held.cancel()
    await discord.until(lambda: paste.reactions == ["✅"])
    assert not general.sent


async def test_chat_and_other_peoples_shares_get_nothing_and_no_text_is_stored(
    live, discord, database, guild, ada, ben
):
    general, mine = guild.general, share(TODAY, 4)
    original = ben.post(general, f"zebracrossing {mine}")
    ignored = [
        ada.post(general, f"I got Wordle {TODAY} X/6 today"),
        ada.post(general, "\n".join(f"> {line}" for line in mine.splitlines())),
        ada.forward(original, general),
        guild.member("scorebot", bot=True).post(general, mine),
        general.post_as_webhook(mine),
        nyt.post(general, f"Here are yesterday's results:\n2/6: {ada.mention}", app=discord.user("Wordle", bot=True)),
    ]
    assert await live.scores(guild) == {("ben", TODAY): 4}
    assert not general.sent and not any(message.reactions for message in ignored)
    assert not any(b"zebracrossing" in file.read_bytes() for file in database.parent.iterdir())


async def test_a_refused_share_gets_one_short_reply(live, guild, general, ada):
    wrong = ada.post(general, share(TODAY, 2, "Y..../Y..../GGGGG"))
    wrong.announce("MESSAGE_UPDATE")
    early = ada.post(general, share(TODAY + 5, 2))
    assert not await live.scores(guild)
    assert [(reply.reply_to, reply.pings) for reply in general.sent] == [(wrong, set()), (early, set())]
    assert "grid" in general.sent[0].text and not wrong.reactions


async def test_edits_and_deletes_follow_through_at_any_age(live, clock, guild, general, ada, ben):
    first, second = ada.post(general, share(TODAY, 4)), ada.post(general, share(TODAY, 2))
    chat, typo = ben.post(general, "soon"), ben.post(general, share(TODAY - 1, 6))
    assert await live.scores(guild) == {("ada", TODAY): 4, ("ben", TODAY - 1): 6}
    clock.advance(days=400)
    chat.edit(share(TODAY, 5))
    typo.edit("never mind")
    first.delete()
    assert await live.scores(guild) == {("ada", TODAY): 2, ("ben", TODAY): 5}
    assert chat.reactions and not typo.reactions
    general.bulk_delete([second, chat])
    assert not await live.scores(guild)


async def test_threads_and_forum_posts_count(live, guild, general, ada, ben):
    ada.post(general.thread("spoilers"), share(TODAY, 3))
    post = ben.start_post(guild.forum("daily"), "Today", share(TODAY, 5))
    assert await live.scores(guild) == {("ada", TODAY): 3, ("ben", TODAY): 5}
    assert post.reactions


async def test_the_official_app_beats_a_paste_and_keeps_an_agreeing_grid(live, database, guild, general, ada, ben):
    ada.post(general, share(TODAY - 1, 2))
    ben.post(general, share(TODAY - 1, 3, ".Y.../GY..Y/GGGGG", hard=True))
    nyt.recap(general, {3: [ada, ben]}, streak=8)
    nyt.share(ben, general, f"Wordle {TODAY} 6/6")
    nyt.share(ada, general, "Ada is playing")
    await live.settle()
    claims = {(who.username, c.number): (c.score, c.grid, c.hard) for who, c in stored_claims(database, guild.id)}
    assert claims["ada", TODAY - 1] == (3, None, None)
    assert claims["ben", TODAY - 1] == (3, ".Y.../GY..Y/GGGGG", True)
    assert claims["ben", TODAY][0] == 6 and len(claims) == 3


async def test_plain_names_resolve_only_when_unambiguous_and_merge_on_link(live, clock, guild, general, ada):
    sam = guild.member("sam1", nick="Sam")
    guild.member("sam2", global_name="sam")
    nyt.recap(general, {2: ["Ben Smith"], 4: ["Sam", "_gone_"], "X": [ada]}, streak=3)
    day = TODAY - 1
    assert await live.scores(guild) == {("ben", day): 2, ("Sam", day): 4, ("_gone_", day): 4, ("ada", day): 7}
    assert [choice["name"] for choice in (await ada.autocomplete(general, "link", "name", "sa")).choices] == ["Sam"]
    await ada.run(general, "link", name="@sam", player=sam)
    clock.advance(days=1)
    nyt.recap(general, {5: ["Sam"]}, streak=4)
    scores = await live.scores(guild)
    assert (scores["sam1", day], scores["sam1", TODAY]) == (4, 5) and ("Sam", day) not in scores
    await ada.run(general, "link", name="Sam", player=sam, undo=True)
    assert ("Sam", day) in await live.scores(guild)
    assert "No results are kept" in (await ada.run(general, "link", name="Nobody", player=sam)).text


async def test_two_recaps_on_one_calendar_day_get_their_own_puzzles(live, clock, guild, general, ada):
    await ada.run(general, "setup", timezone="Europe/Berlin")
    for hour, score, streak in ((0, 3, 5), (22, 5, 6)):
        nyt.recap(general, {score: [ada]}, streak=streak, at=clock.now.replace(hour=hour, minute=30))
    assert await live.scores(guild) == {("ada", TODAY - 1): 3, ("ada", TODAY): 5}


async def test_crosswords_are_ticked_logged_and_undone(live, guild, general, ada):
    typed = ada.post(general, "Guardian 29,412: 3 missed")
    await live.settle()
    assert typed.reactions == ["✅"] and not general.sent
    logged = await ada.run(general, "crossword log", unsolved=1, name="Parish *News* 12")
    assert "1 clue unsolved" in logged.text
    await ada.run(general, "crossword log", unsolved=2, name="guardian 29412")
    assert [left for *_, left in await live.unsolved(guild)] == [2, 1]
    assert "Guardian 29,412: 2 clues" in (await ada.run(general, "crossword undo")).text
    assert [left for *_, left in await live.unsolved(guild)] == [3, 1]
    ada.post(general, "parish news 13: 4 unsolved")
    assert len(await live.unsolved(guild)) == 3
    for _ in range(3):
        await ada.run(general, "crossword undo")
    assert "no posted or logged" in (await ada.run(general, "crossword undo")).text


async def test_without_the_content_intent_the_menu_records(discord, database, guild, general, ada, ben):
    discord.content_intent = False
    async with running(discord, database, message_content=False) as live:
        paste, chat = ben.post(general, share(TODAY, 4)), ben.post(general, "hello")
        assert not await live.scores(guild)
        answer = await ada.menu(paste, "Record result")
        assert answer.ephemeral and answer.text.startswith(f"Recorded Wordle {TODAY:,} 4/6")
        assert (await ben.menu(paste, "Record result")).text.startswith("Already recorded")
        assert "found no" in (await ben.menu(chat, "Record result")).text
        assert "intent" in (await ada.run(general, "backfill")).text
        paste.edit(f"{paste.text}\nphew")
        async with discord.disconnected(resume=False):
            pass
        assert await live.scores(guild) == {("ben", TODAY): 4}
        paste.delete()
        assert not await live.scores(guild)


async def test_results_are_kept_when_permissions_are_taken_away(live, discord, guild, general, ada):
    guild.permit(add_reactions=False, send_messages=False)
    ada.post(general, share(TODAY, 4))
    ada.post(general, "Crossword: 2 unsolved")
    assert await live.scores(guild) and await live.unsolved(guild)
    assert not [request for request in discord.requests if request.status == 403]


async def test_a_failing_reaction_does_not_stop_the_next(live, discord, guild, general, ada, ben):
    ada.user.blocks_bot = True
    discord.fail("PUT", "/reactions/", 429, after=1)
    discord.fail("PUT", "/reactions/", 503, after=2)
    pastes = [member.post(general, share(TODAY - day, 4)) for day, member in enumerate([ada, ben, ben, ben])]
    assert len(await live.scores(guild)) == 4
    assert not pastes[0].reactions and pastes[-1].reactions and sum(bool(paste.reactions) for paste in pastes) >= 2


async def test_no_count_is_replaced_in_silence(live, guild, general, ada):
    for unsolved in (2, 5):
        await ada.run(general, "crossword log", unsolved=unsolved)
        ada.post(general, f"Guardian 29,412: {unsolved} missed")
    assert await live.unsolved(guild) == [("ada", "", 2), ("ada", "", 5), ("ada", "Guardian", 5)]
    assert any("5 clues unsolved, in place of your earlier 2" in message.text for message in general.sent)


async def test_an_undone_count_loses_its_tick_and_can_be_recorded_again(live, guild, general, ada):
    message = ada.post(general, "Crossword: 2 unsolved")
    await live.settle()
    await ada.run(general, "crossword undo")
    assert not await live.unsolved(guild) and not message.reactions
    await ada.menu(message, "Record result")
    assert await live.unsolved(guild) == [("ada", "", 2)] and message.reactions


async def test_without_reactions_a_count_is_read_back(live, general, ada):
    await ada.run(general, "setup", reactions=False)
    ada.post(general, "Guardian 29,412: 3 missed")
    await live.settle()
    assert general.sent[-1].text == "Recorded Guardian 29,412: 3 clues unsolved."


async def test_two_counts_without_an_edition_are_both_kept_until_one_is_called_a_correction(
    live, guild, general, ada, ben
):
    first = ada.post(general, "Crossword: 2 unsolved")
    ada.post(general, "Crossword: 5 unsolved")
    assert await live.unsolved(guild) == [("ada", "", 2), ("ada", "", 5)]
    receipt = general.sent[-1]
    assert "as well as your earlier 2" in receipt.text
    assert "Only its solver" in (await ben.click(receipt, "This corrects my earlier 2")).text
    await ada.click(receipt, "This corrects my earlier 2")
    await live.settle()
    await ada.run(general, "backfill")
    assert await live.unsolved(guild) == [("ada", "", 5)] and not first.reactions


async def test_an_undone_count_leaves_neither_its_series_nor_its_message(live, database, guild, general, ada, ben):
    message = ada.post(general, "Zebrafish crossword 12: 2 unsolved")
    assert await live.unsolved(guild) == [("ada", "Zebrafish", 2)]
    await ada.run(general, "crossword undo")
    await ada.run(general, "backfill")
    assert "only they" in (await ben.menu(message, "Record result")).text
    assert not await live.unsolved(guild) and not query(database, "SELECT * FROM messages")
    assert not any(b"ebrafish" in file.read_bytes() for file in database.parent.iterdir())


async def test_a_first_guess_win_gets_one_more_reaction_while_it_stands(live, general, ada):
    paste = ada.post(general, share(TODAY, 1))
    await live.settle()
    assert len(paste.reactions) == 2
    paste.edit(share(TODAY, 4))
    await live.settle()
    assert paste.reactions == ["✅"]
