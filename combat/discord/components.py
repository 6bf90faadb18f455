"""Discord's buttons, menus and dialogs, cut to its limits. Labels are plain text, and lines are Markdown."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from accounts.notices.discord import CONTENT_LENGTH, NO_LINK_PREVIEWS, NO_MENTIONS
from combat.discord.lengths import clip, within
from combat.discord.post_messages import at_site

T = TypeVar("T")
Json = dict[str, Any]
Row = list[Json]

ROW, BUTTON, MENU, TEXT_BOX, LABEL = 1, 2, 3, 4, 18
PRIMARY, PLAIN, DANGER, LINK = 1, 2, 4, 5
NEW_MESSAGE, UPDATE, OPEN_DIALOG = 4, 7, 9
PRIVATE = 64
# In a control's id, in place of a screen's.
ANYONES_TURN = "turn"
ROW_BUTTONS, MENU_ENTRIES, DIALOG_BOXES = 5, 25, 5
BUTTON_LENGTH, ENTRY_LENGTH, TITLE_LENGTH, BOX_LENGTH = 80, 100, 45, 4_000


def button(label: str, id: str, style: int = PLAIN) -> Json:
    return {"type": BUTTON, "style": style, "label": clip(label, BUTTON_LENGTH), "custom_id": id}


def link_button(label: str, path: str) -> Json:
    return {"type": BUTTON, "style": LINK, "label": label, "url": at_site(path)}


def entry(label: str, value: str, hint: str = "", ticked: bool = False) -> Json:
    shown = {"label": clip(label, ENTRY_LENGTH) or "(no name)", "value": value, "default": ticked}
    return shown | {"description": clip(hint, ENTRY_LENGTH)} if hint.strip() else shown


def menu(prompt: str, id: str, entries: Sequence[Json], many: bool = False) -> Row:
    """It takes a whole row. With no entries the row is empty, and so left out."""
    counts = {"min_values": 0, "max_values": len(entries)} if many else {"min_values": 1, "max_values": 1}
    control = {"type": MENU, "custom_id": id, "placeholder": clip(prompt, ENTRY_LENGTH), "options": entries, **counts}
    return [control] if entries else []


def in_groups(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def turn_to(pages: Sequence[list[T]], page: int) -> tuple[list[T], Row]:
    """One page, and the buttons that lead to those beside it. The last leads on to the first."""
    if len(pages) < 2:
        return pages[0] if pages else [], []
    before, after = (page - 1) % len(pages), (page + 1) % len(pages)
    return pages[page % len(pages)], [
        button("Previous page", f"previous:{before}"),
        button(f"Next page ({after + 1} of {len(pages)})", f"next:{after}"),
    ]


def text_box(label: str, id: str, value: str = "", hint: str = "", long: bool = False, required: bool = False) -> Json:
    box = {"type": TEXT_BOX, "custom_id": id, "style": 2 if long else 1, "required": required, "max_length": BOX_LENGTH}
    labelled = {
        "type": LABEL,
        "label": clip(label, TITLE_LENGTH),
        "component": box | {"value": value} if value else box,
    }
    return labelled | {"description": clip(hint, ENTRY_LENGTH)} if hint else labelled


def dialog(title: str, id: str, boxes: list[Json]) -> Json:
    return {"type": OPEN_DIALOG, "data": {"custom_id": id, "title": clip(title, TITLE_LENGTH), "components": boxes}}


def rows_of(rows: Iterable[Row]) -> list[Json]:
    return [{"type": ROW, "components": row} for row in rows if row]


def message(lines: Iterable[str], rows: Iterable[Row] = ()) -> Json:
    """It pings nobody."""
    content = "\n".join(within(lines, CONTENT_LENGTH))
    return {"content": content, "components": rows_of(rows), "allowed_mentions": NO_MENTIONS, "flags": NO_LINK_PREVIEWS}


def reply(body: Json, private: bool = True, replaces: bool = False) -> Json:
    return {"type": UPDATE if replaces else NEW_MESSAGE, "data": body | {"flags": body["flags"] | PRIVATE * private}}


def turn_button(encounter_id: str) -> Json:
    """It belongs to no private menu: whoever presses it gets their own."""
    return button("Take my turn", f"{ANYONES_TURN}:{encounter_id}", PRIMARY)
