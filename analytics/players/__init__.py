"""How good players are, from plain arrays: skill, head to head and form."""

from analytics.players.dirichlet import dirichlet_compare
from analytics.players.form import form_of
from analytics.players.head_to_head import HeadToHead, head_to_head
from analytics.players.interface import Skill
from analytics.players.skill import fit_skill

__all__ = ["HeadToHead", "Skill", "dirichlet_compare", "fit_skill", "form_of", "head_to_head"]
