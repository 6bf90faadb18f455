"""The form that builds a Duality System sheet."""

from rules.duality.outline import odds_of
from rules.duality.sheet import ENTRIES, FOCUSES, LOWEST_BASE, Focus, Interest, Sheet
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item, Page, why_full
from rules.names import unused

PAGES = (
    Page("focuses", "Focuses", ("name", "description", "die", "focuses")),
    Page("interests", "Interests", ("interests",)),
)


DICE = (Choice("8", "d8", "The usual die."), Choice("12", "d12", "Only for an encounter that uses it."))


def focuses_page(sheet: Sheet) -> tuple[Item, ...]:
    return (
        Field("name", "Name", "text", sheet.name),
        Field("die", "Die", "one", str(sheet.die), DICE),
        focuses_group(sheet),
        Field("description", "Description", "prose", sheet.description),
    )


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
