"""Saving a posted form, unless it is stale."""

from dataclasses import dataclass

from django.http import QueryDict
from msgspec.structs import replace

from characters import drafts, stored_sheets
from characters.builder import paths
from characters.builder.binding import Filled, answers, fill
from characters.builder.buttons import Pressed, press
from characters.builder.form import digest, walk
from characters.builder.layout import lay_out
from characters.models import EditableSheet
from rules.fields import Field, Value
from rules.forms import Page
from rules.problems import Refusal
from rules.storage import dump


class Stale(Exception):
    """The draft changed elsewhere after this form was drawn. `unsaved` is what the form held, by label."""

    def __init__(self, unsaved: list[tuple[str, str]]) -> None:
        self.unsaved = unsaved


@dataclass
class Saved:
    filled: Filled
    pressed: Pressed
    # Why a button did nothing, if it did nothing.
    refusal: str = ""


def _in_words(asked: Field, answer: Value) -> str:
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    labels = {choice.value: choice.label for choice in asked.choices}
    return ", ".join(labels.get(one, one) for one in (answer if isinstance(answer, tuple) else [str(answer)]))


def _stale(draft: EditableSheet, page: Page, data: QueryDict) -> Stale:
    items = lay_out(draft, page.id, "").items
    unsaved = [(asked.label, _in_words(asked, answer)) for asked, answer in answers(items, data)]
    # The entry that some text was typed in may be gone altogether.
    known = {item.name for item in walk(items) if isinstance(item, Field)}
    strays = [str(text) for name, text in data.items() if "." in name and name not in known and text]
    return Stale([*unsaved, *(("Typed", text) for text in strays)])


def _undo(draft: EditableSheet, given: list[tuple[Field, Value]], change: str, opened: str) -> Saved:
    """Answers given since the change carry over. Those given in the thing that it put there are handed back."""
    verb, _, path = change.partition(" ")
    kept, lost = [], []
    for asked, answer in given:
        if verb == "put" and paths.within(asked.name, path):
            lost.append(f"{asked.label}: {_in_words(asked, answer)}")
        else:
            name = paths.before_removal(asked.name, path) if verb == "remove" else asked.name
            kept.append((replace(asked, name=name), answer))
    filled = fill(draft.sheets, stored_sheets.load(draft.sheets, draft.earlier, draft.format), kept)
    refusal = f"Undone, along with what you had just entered there. {'; '.join(lost)}" if lost else ""
    return Saved(filled, Pressed(filled.sheet, opened), refusal)


def save(draft: EditableSheet, page: Page, data: QueryDict) -> Saved:
    """Put the form's answers in the draft, then carry out its button.

    A form is current if the draft is at the form's version, or if all changes since were this form's own answers.
    A button may shift the entries that paths lead to, so it ends that form's run: the page is then drawn afresh.
    """
    sheets, sheet = draft.sheets, draft.parsed
    button, editor, opened = data.get("_do", ""), digest(data.get("_editor", "")), data.get("_opened", "")
    pressed_by = digest(editor, button)
    if data.get("_version") != str(draft.version) and draft.editor != editor:
        if draft.editor == pressed_by:  # a double click
            return Saved(Filled(sheet), Pressed(sheet, opened))
        raise _stale(draft, page, data)
    given = list(answers(lay_out(draft, page.id, opened).items, data))
    typing = given[0][0].name if len(given) == 1 and given[0][0].kind == "text" else ""
    start = (
        stored_sheets.load(sheets, draft.earlier, draft.format)
        if typing and (draft.editor, draft.typing) == (editor, typing)
        else sheet
    )
    if button == "undo" and draft.earlier and not draft.typing:
        filled = Filled(sheet)
        saved = _undo(draft, given, data.get("_change", ""), opened)
    else:
        # Each save of a name replaces the one before, so that a half-typed name leaves no mark on the sheet.
        filled = fill(sheets, start, given)
        if typing and filled.typos:
            filled.sheet = sheet
        saved = Saved(filled, Pressed(filled.sheet, opened))
        try:
            if not filled.typos:
                saved.pressed = press(sheets, filled.sheet, page, button, opened)
        except Refusal as refusal:
            saved.refusal = str(refusal)
    if saved.pressed.sheet != sheet:
        if saved.pressed.sheet is not filled.sheet:
            earlier = dump(filled.sheet) if saved.pressed.undoable else ""
            written = drafts.write(draft, saved.pressed.sheet, pressed_by, earlier)
        else:
            written = drafts.write(draft, filled.sheet, editor, dump(start) if typing else "", typing=typing)
        if not written:
            # Another request got in first, and it may have been this form's own live check.
            with drafts.locked(draft):
                return save(draft, page, data)
    return saved
