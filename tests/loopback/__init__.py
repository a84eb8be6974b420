"""A Discord on 127.0.0.1 (gateway, REST, attachments) that an unmodified discord.py works against.

    async with Discord() as discord:              # clock=, shards=, content_intent=, rate_limits=
        guild = discord.guild("Friends")          # comes with guild.general, its system channel
        ada = guild.member("ada", nick="Ada", manager=True)
        async with BotProcess(discord, tmp_path / "bot.db") as bot:
            await bot.ready()
            paste = ada.post(guild.general, "Wordle 1,835 4/6")
            await discord.until(lambda: paste.reactions)
            answer = await ada.run(guild.general, "crossword log", unsolved=2)
        assert answer.files[0].alt and not discord.violations

For a bot in this process: point_discord_py_at(discord.url), start it with discord.token, await discord.ready().
Changing the world is never awaited; the gateway events follow in order. Whatever takes `at=` (an aware datetime) is
dated then, and whatever takes `silent=True` sends no event, which is also what happens while the bot is offline.
What Discord's own app would not let a member do raises Refused.

World
    discord.guild(name, id=, shard=, joined=, joined_at=, permissions=)
    guild.member(username, id=, global_name=, nick=, manager=, bot=, dms_open=); guild.admit(user, nick=, manager=)
    guild.channel(name); guild.forum(name); guild.system_channel; channel.delete()
    channel.thread(name, archived=, private=, invited=, at=); thread.archive(); thread.unarchive()
    guild.permit(add_reactions=False); channel.permit(view_channel=False)    discord.py's names, for the bot
    guild.add_bot(); guild.remove_bot(); guild.go_down(); guild.come_back()
    member.leave(); member.user.dms_open; member.user.blocks_bot; member.dm (a channel)

Messages
    member.post(channel, text, at=, silent=, reply_to=); member.forward(message, channel)
    member.start_post(forum, title, text, at=, archived=)     the first message; its .channel is the post
    channel.post_as_webhook(text, name=); channel.bulk_delete(messages); channel.messages (oldest first)
    nyt.recap(channel, {2: [ada, "Ben Smith"], "X": [cy]}, streak=18); nyt.share(ada, channel, "Wordle 1418 4/6")
    nyt.post(channel, text)                                   any text from NYT's app
    nyt.recap(..., files=[nyt.picture(puzzle, grids)]); file.expire()     its links stop working
    nyt.live(channel, puzzle, {ada: grid}); nyt.play_on(message, puzzle, boards)
    message.edit(text); message.delete(); message.reactions (the bot's); message.text, .files, .pings, .reply_to
    As on Discord, gateway content follows the intents of the IDENTIFY, and history follows discord.content_intent.

Interactions: each call sends at once and returns an Interaction; awaiting that waits for the first real answer
    member.run(channel, "import", file=File("a.csv", b"..."), bypass_permissions=False)
    member.autocomplete(channel, "setup", "timezone", "Lon"); member.menu(message, "Record result")
    member.click(answer_or_message, label_or_custom_id); member.pick(answer_or_message, option_label_or_value)
    member.submit(answer_with_a_modal, "first input", "second"); answer.modal, .menus
    member.pick_channel(message, channel)
    answer.text, .files (name, data, alt, spoiler), .embeds, .components, .buttons, .ephemeral, .pings, .message
    answer.choices, .deferred, .edits, .followups, .acknowledged_in, .answered_in (seconds)
    await answer.acknowledged(); answer.expire()

Records
    discord.requests (method, path, query, body, files, status); discord.requested(method, path_regex)
    discord.sent: every message and edit by the bot as it was then; channel.sent: the bot's messages there now
    discord.violations; discord.commands; discord.gateway.identifies, .resumes
    await discord.until(predicate, timeout)       plain or async predicate; returns its value
    await discord.delivered()                     the bot has read every event so far (its handlers may still run)
    check_requests(discord.requests, openapi_path) lists the bodies that Discord's OpenAPI file rejects

Faults: a rule has .hits and .cancel(); `accept=True` carries the request out first
    discord.fail("POST", r"/messages$", status=500, times=1, after=0, code=0, accept=False)
    discord.delay("PUT", "/reactions/", seconds=2, times=None, after=0, accept=False)    no seconds: hang
    async with discord.disconnected(resume=True): ...         missed events are replayed, or with False lost
    discord.gateway.drop(), .invalidate(), .ask_to_reconnect()    each takes an optional shard
    discord.gateway.refusals += [503, "close"]                what the next connections meet
    discord.answers.words[1835] = "crane"; .asked; .mode = "up" | "slow" | "down" | "nonsense"; .url
    discord.answers.summaries[1835] = answers.summary(seven_counts); .world_asked; .world_url

Processes
    BotProcess(discord, database, env={}, args=["run"]): await .start(), .ready(), .stop(), .kill(), .wait();
    .output, .pid. It runs `python -m tests.loopback.launch URL ARGS...`, whose main process can reach loopback
    alone. ready() returns once the bot has read its servers; discord.py fires on_ready 0.1 s after that.
"""

from importlib import import_module

# Loaded on first use: the launcher imports this package into every bot process, whose memory is measured.
_HOMES = {
    "BotProcess": "process",
    "Discord": "server",
    "File": "messages",
    "NoAnswer": "errors",
    "Refused": "errors",
    "check_requests": "openapi",
    "loopback_only": "redirect",
    "point_discord_py_at": "redirect",
}


def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
