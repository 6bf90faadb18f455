"""Posting a form whose boxes have drafts. static/accounts/drafts.js adds a `_draft` field to it for each of them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from django.http import HttpRequest

from accounts.current_user import caller
from accounts.drafts.merge import digest, plain_lines
from accounts.drafts.models import Draft
from accounts.drafts.store import Edit, is_current, locked, missed_the_post, save_draft, stored_draft, write
from core.transactions import queued_transaction
from rules.parsing import parse
from rules.problems import Refusal


class NewerDraft(Refusal):
    """The form's author has written more in another tab."""


def edits_in(request: HttpRequest, fields: tuple[str, ...]) -> list[Edit]:
    edits = []
    for carried in request.POST.getlist("_draft") if request.user.is_authenticated else []:
        try:
            field, about = msgspec.json.decode(carried, type=tuple[str, dict[str, str | int]])
        except msgspec.DecodeError:
            raise Refusal("The form could not be read. Reload the page and try again.") from None
        if field in request.POST and (field in fields or not fields):
            edits.append(parse({**about, "text": plain_lines(request.POST[field])}, Edit))
    return edits


def keep_typed(request: HttpRequest, field: str) -> str:
    """For a form that was sent with scripts off, and did not post this box. The words that it should now show."""
    with suppress(Refusal):
        for edit in edits_in(request, (field,)):
            return save_draft(caller(request), edit).text
    return request.POST.get(field, "")


def is_repeat(draft: Draft, edit: Edit) -> bool:
    return missed_the_post(draft, edit) and edit.text == draft.posted


def has_more(draft: Draft, edit: Edit) -> bool:
    """Whether the draft holds words that the form's tab has not seen."""
    seen = is_current(draft, edit) or edit.version.endswith(digest(draft.text))
    return not seen and draft.text.strip() not in edit.text


@contextmanager
def posting_drafts(request: HttpRequest, *fields: str, stays: bool = False) -> Iterator[None]:
    """A transaction in which to post the form. It clears the drafts of `fields`, or of all its boxes.

    `stays` is for a box that goes on showing its text once that is saved, as notes do.
    """
    if not (edits := edits_in(request, fields)):
        yield
        return
    user = caller(request)
    stored = {edit.key: draft for edit in edits if (draft := stored_draft(user, edit.key))}
    for edit in edits:
        if (draft := stored.get(edit.key)) and has_more(draft, edit) and not is_repeat(draft, edit):
            raise NewerDraft(
                "You wrote more in another tab or on another device, so nothing was sent. "
                "The box now has all of it. Read it over, and send it again."
            )
    edits = [edit for edit in edits if edit.text or (edit.key in stored and stored[edit.key].text)]
    if not edits:
        yield
        return
    with queued_transaction():
        yield
        # Drafts are locked last, as an undo locks them, or the two could deadlock.
        for edit in edits:
            clear(locked(user, edit.key), edit, stays)


def clear(draft: Draft, edit: Edit, stays: bool) -> None:
    if is_repeat(draft, edit):
        return
    typed_since = draft.writer == edit.writer and draft.edit > edit.edit
    left = draft.text if typed_since or has_more(draft, edit) else ""
    draft.posted, draft.posted_number = "" if stays else edit.text, draft.number + 1
    write(draft, left.removeprefix(draft.posted).lstrip(), None if typed_since else edit)
