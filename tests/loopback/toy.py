"""A tiny discord.py bot, for testing the loopback Discord itself."""

import asyncio
import contextlib
import io
from datetime import UTC, datetime
from typing import Literal

import discord
from discord import app_commands

from tests.loopback import point_discord_py_at


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now


class Toy(discord.AutoShardedClient):
    """Keeps every event. /hold hands its interaction to the test, which then plays the bot's part."""

    def __init__(self, content=True, **options):
        super().__init__(intents=discord.Intents(guilds=True, messages=True, message_content=content), **options)
        self.events = []
        self.held = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        sheet = app_commands.Group(name="sheet", description="Sheets")
        self.tree.add_command(sheet)

        @self.tree.command(description="Hold")
        async def hold(interaction):
            self.held.put_nowait(interaction)

        @sheet.command(description="Echo")
        async def echo(
            interaction,
            count: app_commands.Range[int, 0, 9],
            game: Literal["wordle", "crossword"] = "wordle",
            player: discord.User | None = None,
            channel: discord.TextChannel | None = None,
            file: discord.Attachment | None = None,
            zone: str = "",
        ):
            await interaction.response.defer(ephemeral=True)
            picture = discord.File(
                io.BytesIO(await file.read() if file else b"png"), "a.png", spoiler=True, description="Alt"
            )
            text = f"{count} {game} {player and player.display_name} {channel}"
            await interaction.edit_original_response(content=text, attachments=[picture])

        @echo.autocomplete("zone")
        async def zones(interaction, typed):
            return [app_commands.Choice(name=f"{typed}don", value="Europe/London")]

        @self.tree.command(description="Admin")
        @app_commands.default_permissions(manage_guild=True)
        @app_commands.guild_only()
        async def admin(interaction):
            await interaction.response.send_message(str(interaction.permissions.manage_guild))

        @self.tree.context_menu(name="Read it")
        async def read(interaction, message: discord.Message):
            await interaction.response.send_message(message.content)

    async def setup_hook(self):
        await self.tree.sync()

    def dispatch(self, event, /, *args):
        self.events.append((event, args))
        super().dispatch(event, *args)

    def heard(self, event):
        return [args[0] if args else None for name, args in self.events if name == event]


@contextlib.asynccontextmanager
async def running(server, **options):
    point_discord_py_at(server.url)
    async with Toy(**options) as bot:
        task = asyncio.create_task(bot.start(server.token))
        await server.until(lambda: task.result() if task.done() else bot.is_ready())
        yield bot
    await task
    await server.delivered()
