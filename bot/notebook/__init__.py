"""The bot's figures for a pandas frame of results. `analytics` exports these names."""

from bot.notebook.analyses import failure_fits, head_to_head, league_table, luck, skill
from bot.notebook.answers import Analysis, HeadToHead

__all__ = ["Analysis", "HeadToHead", "failure_fits", "head_to_head", "league_table", "luck", "skill"]
