"""The one page that makes an enemy."""

from collections.abc import Iterator

from rules.command.books.builder.command_form import CommandForm, condition_choices, element_choices, pick
from rules.command.books.totals import STARTING_STYLE_POINTS, fighter_of
from rules.command.editions import Edition
from rules.command.fighter import Npc, Stats
from rules.command.style_language import Style
from rules.command.styles.style_form import style_form
from rules.command.terms import DIE_SIZES
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item, Page
from rules.limits import NUMBER

PAGE = Page("enemy", "Enemy", Npc.__struct_fields__)
DICE = tuple(Choice(str(sides), f"d{sides}") for sides in DIE_SIZES)
ACTIONS = "A character has 2. With 0 it is a thing, such as a door or a weak point, and takes no turns."
AFFINITIES = {"weak": "Weaknesses", "resist": "Resistances", "immune": "Immunities", "absorb": "Healed by"}
RANKS = {"Minion": 6, "Soldier": 8, "Elite": 10, "Boss": 12}


def npc_page(npc: Npc, edition: Edition) -> Iterator[Item]:
    form = CommandForm(edition, fighter_of(npc, edition), bound=False)
    yield Field("name", "Name", "text", npc.name)
    yield Field("hp", "HP", "number", npc.hp, help=f"A character has {edition.hp}.", low=1, high=NUMBER)
    yield Field("actions", "Actions a turn", "number", npc.actions, help=ACTIONS, low=0, high=NUMBER)
    help = "Untick it for a minion: attacks then hit it at once, with no wait for its turn."
    yield Field("reacts", "Can Dodge and Cover", "flag", npc.reacts, help=help)
    yield stats_group(npc)
    commands: tuple[Item, ...] = (*form.listed("commands", npc.commands), *form.companions(), *form.adders("commands"))
    yield Group("commands", "Commands", commands)
    for side, title in AFFINITIES.items():
        terms, conditions = getattr(npc, side), () if side == "absorb" else condition_choices(edition, positive=False)
        choices = {each.value: each for each in (*element_choices(edition), *conditions)}
        choices |= {term: Choice(term, edition.term_name(term)) for term in terms}
        field = Field(side, title, "many", terms, tuple(choices.values()))
        yield Group(side, title, (field,), badge=", ".join(map(edition.term_name, terms)), folded=True)
    ip = Field("ip", "IP", "number", npc.ip, low=0, high=NUMBER)
    provisions: tuple[Item, ...] = (ip, *form.listed("provisions", npc.provisions), *form.adders("provisions"))
    yield Group("provisions", "IP and provisions", provisions, folded=not npc.provisions)
    points = max(STARTING_STYLE_POINTS, len(npc.style.features) + 1 if npc.style else 0)
    yield Group(
        "style",
        "Command Style",
        tuple(style_form(npc.style or Style(), edition, points, "style")),
        folded=not npc.style,
    )
    yield Field("notes", "Notes", "prose", npc.notes)


def stats_group(npc: Npc) -> Group:
    presets = []
    for rank, sides in RANKS.items():
        stats = Stats(sides, sides, sides, sides)
        presets.append(Edit(rank, "put", "stats", stats, badge=f"d{sides}", current=stats == npc.stats))
    fields = (pick(f"stats.{stat}", stat.upper(), str(sides), DICE) for stat, sides in npc.stats.dice().items())
    return Group("stats", "Dice", (Edits("Set all four", tuple(presets), tiles=True), *fields))
