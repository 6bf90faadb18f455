"""What the builder's buttons do to a sheet."""

from dataclasses import dataclass
from typing import Any

from characters.builder import paths
from characters.builder.form import form_of, key_of, walk
from rules.forms import Edits, Group, Page
from rules.problems import Refusal
from rules.system import Sheets

GONE = "That button no longer applies. Here is the page as it now stands."


@dataclass
class Pressed:
    """`opened` is the path to unfold, and `at` the one to bring into view."""

    sheet: Any
    opened: str
    at: str = ""
    # The button that should have the focus next, if it is still there.
    focus: str = ""
    # What it did, if that threw something away and so should be offered for undoing.
    undoable: str = ""
    # How, and where: "remove commands.1" or "put style".
    change: str = ""


def _edit(sheets: Sheets[Any], sheet: Any, page: Page, key: str, opened: str) -> Pressed:
    menus = (item for item in walk(form_of(sheets, sheet, page)) if isinstance(item, Edits))
    found = next(((menu, edit) for menu in menus for edit in menu.edits if key_of(menu, edit) == key), None)
    if found is None:
        raise Refusal(GONE)
    menu, edit = found
    if edit.reason:
        raise Refusal(edit.reason)
    if edit.how == "put":
        inside = opened if paths.within(opened, edit.path) else edit.path
        undoable = "" if menu.tiles else f"Chose “{edit.label}”."
        sheet = paths.put(sheets, sheet, edit.path, edit.value)
        return Pressed(sheet, inside, edit.path, f"edit {key}", undoable, f"put {edit.path}")
    sheet, path = paths.append(sheets, sheet, edit.path, edit.value)
    return Pressed(sheet, path, path, f"edit {key}" if menu.tiles else "")


def press(sheets: Sheets[Any], sheet: Any, page: Page, button: str, opened: str) -> Pressed:
    verb, _, path = button.partition(" ")
    if verb == "edit":
        return _edit(sheets, sheet, page, path, opened)
    outer = path.rpartition(".")[0]
    if verb == "open":
        return Pressed(sheet, path, path, f"shut {path}")
    if verb == "shut":
        return Pressed(sheet, outer, path, f"open {path}")
    if verb not in ("remove", "up", "down"):
        return Pressed(sheet, opened)
    for group in walk(form_of(sheets, sheet, page)):
        if not isinstance(group, Group) or group.path != path:
            continue
        if verb == "remove" and group.removable:
            undoable = f"Removed {group.title or 'it'}."
            return Pressed(paths.remove(sheets, sheet, path), outer, outer, "undo", undoable, button)
        if verb != "remove" and group.movable:
            by = -1 if verb == "up" else 1
            there = paths.neighbour(path, by)
            inside = there if paths.within(opened, path) else outer
            return Pressed(paths.swap(sheets, sheet, path, by), inside, there, f"{verb} {there}")
    raise Refusal(GONE)
