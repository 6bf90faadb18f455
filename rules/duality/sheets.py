"""Checking, building and setting out a Duality System sheet."""

from collections.abc import Iterator, Sequence

from rules.duality import examples
from rules.duality.goal import WORLDS, Goal
from rules.duality.sheet import ENTRIES, FOCUSES, LOWEST_BASE, REWARDS, Focus, Interest, Sheet
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item, Page, why_full
from rules.naming import key, unused
from rules.outline import Entry, Figure, Outline, sections_of
from rules.problems import Problem, Report, name_problems
from rules.system import Sheets
from rules.table.lines import percent, plural

PAGES = (
    Page("focuses", "Focuses", ("name", "description", "die", "focuses")),
    Page("interests", "Interests", ("interests",)),
)
DICE = (Choice("8", "d8", "The usual die."), Choice("12", "d12", "Only for an encounter that uses it."))


class DualitySheets(Sheets[Sheet]):
    """The Keymaster's characters follow the same rules as the players'."""

    type = Sheet

    def __init__(self, *, npc: bool) -> None:
        self.npc = npc
        self.noun = "NPC" if npc else "character sheet"

    def blank(self, name: str) -> Sheet:
        return Sheet(name, focuses={"Ego": 3, "Body": 5, "Wits": 6})

    def check(self, sheet: Sheet) -> Report:
        chances = {
            focus.name: {world: Goal(world, sheet.die, focus.base).chance() for world in WORLDS}
            for focus in sheet.focus_list
        }
        uses = sum(interest.uses for interest in sheet.interest_list)
        return Report(list(problems(sheet)), {"die": sheet.die, "chances": chances, "interest_uses": uses})

    def outline(self, sheet: Sheet) -> Outline:
        sections = {
            "About": [Entry("description", sheet.name, flavour=sheet.description)] if sheet.description else [],
            "Focuses": [
                Entry(f"focuses.{at}", each.name, (f"Base {each.base}",), effect=odds_of(sheet, each), rule="focuses")
                for at, each in enumerate(sheet.focus_list)
            ],
            "Interests": [
                Entry(f"interests.{at}", each.name, (plural(each.uses, "use"),), rule="interests")
                for at, each in enumerate(sheet.interest_list)
            ],
        }
        return Outline(
            sheet.name,
            f"Duality System {'NPC' if self.npc else 'character'}",
            (Figure("Die", f"d{sheet.die}"), *(Figure(focus.name, str(focus.base)) for focus in sheet.focus_list)),
            sections_of(sections),
        )

    def pages(self, sheet: Sheet) -> Sequence[Page]:
        return PAGES

    def form(self, sheet: Sheet, page: str) -> Sequence[Item]:
        if page == "interests":
            return (interests_group(sheet),)
        return (
            Field("name", "Name", "text", sheet.name),
            Field("die", "Die", "one", str(sheet.die), DICE),
            focuses_group(sheet),
            Field("description", "Description", "prose", sheet.description),
        )

    def rebuilt(self, approved: Sheet, revised: Sheet) -> list[str]:
        return list(losses(approved, revised))

    def examples(self) -> Sequence[Sheet]:
        return examples.NPCS if self.npc else examples.CHARACTERS


def problems(sheet: Sheet) -> Iterator[Problem]:
    if not sheet.name.strip():
        yield Problem("error", "name", "Give the character a name.")
    if (count := len(sheet.focus_list)) != FOCUSES:
        yield Problem("error", "focuses", f"A character has {FOCUSES} Focuses, and this has {count}.", "focuses")
    yield from name_problems([focus.name for focus in sheet.focus_list], "focuses", "Focus", "focuses")
    for place, focus in enumerate(sheet.focus_list):
        if not LOWEST_BASE <= focus.base <= sheet.highest_base:
            message = f"With a d{sheet.die}, the Base of {focus.name} is from {LOWEST_BASE} to {sheet.highest_base}."
            yield Problem("error", f"focuses.{place}.base", message, "focuses")
    yield from name_problems([interest.name for interest in sheet.interest_list], "interests", "Interest", "interests")
    for place, interest in enumerate(sheet.interest_list):
        if key(interest.name) == REWARDS:
            message = "“Rewards” names the Keymaster's Tippers. Call this Interest something else."
            yield Problem("error", f"interests.{place}.name", message, "interests")
        if interest.uses < 0:
            yield Problem("error", f"interests.{place}.uses", "Uses cannot be below 0.", "interests")


def odds_of(sheet: Sheet, focus: Focus) -> str:
    waking, dreaming = (percent(Goal(world, sheet.die, focus.base).chance()) for world in WORLDS)
    return f"Succeeds {waking} of the time in the Waking and {dreaming} in the Dreaming."


def focuses_group(sheet: Sheet) -> Group:
    focuses, highest = sheet.focus_list, sheet.highest_base
    items: list[Group | Edits] = [
        Group(
            f"focuses.{at}",
            focus.name or "Focus",
            (
                Field(f"focuses.{at}.name", "Name", "text", focus.name),
                Field(
                    f"focuses.{at}.base",
                    f"Base, from {LOWEST_BASE} to {highest}",
                    "number",
                    focus.base,
                    low=LOWEST_BASE,
                    high=highest,
                ),
            ),
            sentence=odds_of(sheet, focus),
            removable=len(focuses) > FOCUSES,
        )
        for at, focus in enumerate(focuses)
    ]
    if len(focuses) < FOCUSES:
        another = Focus(unused("New Focus", (focus.name for focus in focuses)))
        items.append(Edits("", (Edit("Add a Focus", "append", "focuses", another),)))
    help = "Name your own three. You roll under a Base in the Waking and over it in the Dreaming."
    return Group("focuses", "Focuses", tuple(items), help)


def interests_group(sheet: Sheet) -> Group:
    interests = sheet.interest_list
    rows = (
        Group(
            f"interests.{at}",
            interest.name or "Interest",
            (
                Field(f"interests.{at}.name", "Name", "text", interest.name),
                Field(f"interests.{at}.uses", "Uses", "number", interest.uses, low=0),
            ),
            removable=True,
            movable=True,
        )
        for at, interest in enumerate(interests)
    )
    another = Interest(unused("New Interest", (interest.name for interest in interests)))
    add = Edits("", (Edit("Add an Interest", "append", "interests", another, reason=why_full(interests, ENTRIES)),))
    help = "Things that you know or love. Where the Keymaster agrees that one helps, each use tips the die by 1."
    return Group("interests", "Interests", (*rows, add), help)


def losses(approved: Sheet, revised: Sheet) -> Iterator[str]:
    if approved.die != revised.die:
        yield f"The die changes from d{approved.die} to d{revised.die}."
    bases = {key(focus.name): focus.base for focus in revised.focus_list}
    for focus in approved.focus_list:
        if key(focus.name) not in bases:
            yield f"The Focus {focus.name} is gone or renamed."
        elif (base := bases[key(focus.name)]) != focus.base:
            yield f"The Base of {focus.name} changes from {focus.base} to {base}."
    uses = {key(interest.name): interest.uses for interest in revised.interest_list}
    for interest in approved.interest_list:
        if (left := uses.get(key(interest.name), 0)) < interest.uses:
            yield f"{interest.name} drops from {plural(interest.uses, 'use')} to {left}."
