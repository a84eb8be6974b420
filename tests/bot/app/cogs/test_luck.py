from analytics.words.luck import grid_of
from tests.groups import TODAY, stored_claims
from tests.live import query, share
from tests.loopback import nyt

GRID = grid_of(["moist", "brake", "crane"], "crane")


async def test_a_live_game_s_rows_follow_privately_for_its_player(live, discord, general, ada, ben):
    discord.answers.words[TODAY] = "crane"
    paste = ada.post(general, share(TODAY, 3, GRID))
    await live.settle()
    own, other = await ada.run(general, "luck"), await ben.menu(paste, "Skill and luck")
    await live.settle()
    assert own.text == other.text and own.files and not own.ephemeral and "only its player" in own.text
    assert [(one.ephemeral, len(one.files)) for one in own.followups] == [(True, 1)] and not other.followups
    assert "Row 1" in (await ada.click(other, "Details")).text
    assert "Row 1" not in (await ben.click(own, "Details")).text


async def test_words_are_checked_saved_and_answered_in_private(live, discord, database, guild, general, ada, ben):
    discord.answers.words[TODAY - 2] = "crane"
    paste = ada.post(general, share(TODAY - 2, 3, GRID))
    await live.settle()
    for who, words, cause in [
        (ada, "slate brake crane", "do not fit"),
        (ada, "moist crake brane", "do not fit"),
        (ada, "moist", "one word for each"),
        (ben, "moist brake crane", "your own games"),
    ]:
        refusal = await who.run(general, "luck", player=ada, guesses=words)
        assert cause in refusal.text and refusal.ephemeral
    assert query(database, "SELECT guesses FROM submissions") == [(None,)]
    exact = await ada.run(general, "luck", guesses="MOIST, brake")
    assert exact.ephemeral and exact.files and "colours alone" not in exact.text
    assert [claim.guesses for _, claim in stored_claims(database, guild.id)] == ["moist brake crane"]
    paste.delete()
    await live.settle()
    assert not query(database, "SELECT * FROM submissions")


async def test_a_live_answer_confirms_no_word(live, discord, general, ada):
    discord.answers.words[TODAY] = "crane"
    ada.post(general, share(TODAY, 1, "GGGGG"))
    await live.settle()
    right, wrong = [await ada.run(general, "luck", guesses=word) for word in ("crane", "crate")]
    assert right.files and wrong.files and right.text.partition("\n")[0] == wrong.text.partition("\n")[0]


async def test_a_game_known_only_from_a_recap_takes_words_too(live, discord, database, guild, general, ada):
    discord.answers.words |= dict.fromkeys(range(TODAY - 3, TODAY + 1), "crane")
    nyt.recap(general, {3: [ada]}, streak=4)
    await live.settle()
    assert (await ada.run(general, "luck", guesses="moist brake crane")).files
    assert [(claim.score, claim.guesses) for _, claim in stored_claims(database, guild.id)] == [
        (3, "moist brake crane")
    ]


async def test_the_context_menu_judges_a_share_that_was_never_recorded(live, discord, general, ada, ben):
    discord.answers.words[TODAY - 2] = "crane"
    paste = ada.post(general, share(TODAY - 2, 3, GRID), silent=True)
    judged = await ben.menu(paste, "Skill and luck")
    assert judged.text.startswith("**Ada's 3") and judged.files
    chat = await ben.menu(ada.post(general, "Good morning"), "Skill and luck")
    assert "no Wordle share" in chat.text and chat.ephemeral
