"""Saving drafts. A tab names the version that it started from, so one that is behind adds and never overwrites."""

from typing import Annotated

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.utils import timezone
from msgspec import Meta, Struct

from accounts.drafts.merge import digest, join, merge, plain_lines
from accounts.drafts.models import KEY_LENGTH, WRITER_LENGTH, Draft
from core.prepared import Prepared
from core.prepared_writes import update_row
from core.transactions import queued_transaction
from rules.limits import POST_LENGTH
from rules.problems import Refusal

# Room for two whole posts, which a merge can make.
DRAFT_LENGTH = 2 * POST_LENGTH
ACCOUNT_LENGTH = 2_000_000
ACCOUNT_DRAFTS = 500
EMPTIED_DRAFTS = 30
FIELDS = [field.attname for field in Draft._meta.concrete_fields]
CHANGING = [name for name in FIELDS if name not in ("id", "user_id", "key")]


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """`version` is the one that `text` was written over; leave it out if you have not read the draft.

    A client that may send one edit twice, or two out of order, names itself in `writer` and counts them in `edit`.
    """

    key: Annotated[str, Meta(min_length=1, max_length=KEY_LENGTH)]
    text: str
    version: Annotated[str, Meta(pattern=r"^([0-9]{1,15}(-[0-9a-f]{16})?)?$")] = ""
    writer: Annotated[str, Meta(max_length=WRITER_LENGTH)] = ""
    edit: Annotated[int, Meta(ge=0, le=2**53)] = 0


class SeenDraft(Struct, frozen=True):
    """`text` is empty once the draft has been posted or deleted."""

    key: str
    text: str
    version: str


def drafts_of(user: User) -> QuerySet[Draft]:
    """Newest first."""
    return Draft.objects.filter(user=user).order_by("-saved", "-id")


def by_key(user_id: int, key: str) -> QuerySet[Draft]:
    return Draft.objects.filter(user=user_id, key=key)


# A box is saved every few seconds, and each post from a page reads and clears one.
DRAFT = Prepared(lambda user_id, key: by_key(user_id, key).values_list(*FIELDS))
LOCKED = Prepared(lambda user_id, key: by_key(user_id, key).select_for_update().values_list(*FIELDS))
LONG_EMPTIED = Prepared(
    lambda user_id: (
        Draft.objects.filter(user=user_id, text="").order_by("-saved", "-id").values_list("id")[EMPTIED_DRAFTS:]
    )
)
OTHER_LENGTHS = Prepared(
    lambda user_id, key: (
        Draft.objects.filter(user=user_id).exclude(key=key).exclude(text="").order_by("id").values_list(Length("text"))
    )
)


def stored_draft(user: User, key: str, query: Prepared = DRAFT) -> Draft | None:
    return next((Draft.from_db(DEFAULT_DB_ALIAS, FIELDS, row) for row in query.rows(user_id=user.pk, key=key)), None)


def see_draft(user: User, key: str) -> SeenDraft:
    draft = stored_draft(user, key) or Draft()
    return SeenDraft(key, draft.text, draft.version)


def save_draft(user: User, edit: Edit) -> SeenDraft:
    with queued_transaction():
        draft = locked(user, edit.key)
        if not (is_by_last_writer(draft, edit) and edit.edit <= draft.edit):
            text = text_after(draft, edit)
            if len(text) > len(draft.text):
                require_room(draft, text)
            write(draft, text, edit)
    return SeenDraft(draft.key, draft.text, draft.version)


def give_back(user: User, key: str, text: str) -> None:
    """Put words that were posted, and then taken back, in front of whatever has been typed since."""
    if text.strip():
        with queued_transaction():
            draft = locked(user, key)
            draft.posted = ""
            write(draft, join(text, draft.text))


def take_again(user: User, key: str, text: str) -> None:
    """The words that were given back are posted after all. If they have been changed since, they stay."""
    with queued_transaction():
        if text in (draft := locked(user, key)).text:
            write(draft, draft.text.replace(text, "", 1).strip("\n"))


def discard(user: User, key: str, version: str) -> None:
    with queued_transaction():
        draft = locked(user, key)
        if draft.version != version:
            raise Refusal("That draft has changed since this page was drawn, so it was kept.")
        write(draft, "")


def locked(user: User, key: str) -> Draft:
    return stored_draft(user, key, LOCKED) or Draft.objects.select_for_update().get_or_create(user=user, key=key)[0]


def is_by_last_writer(draft: Draft, edit: Edit) -> bool:
    return bool(edit.writer) and edit.writer == draft.writer


def is_current(draft: Draft, edit: Edit) -> bool:
    """Whether the sender has seen all that the draft holds."""
    return not draft.number or edit.version == draft.version or (is_by_last_writer(draft, edit) and draft.verbatim)


def number_in(version: str) -> int:
    return int(version.partition("-")[0] or 0)


def missed_the_post(draft: Draft, edit: Edit) -> bool:
    return bool(draft.posted and edit.version) and number_in(edit.version) < draft.posted_number


def text_after(draft: Draft, edit: Edit) -> str:
    sent = plain_lines(edit.text)
    if is_current(draft, edit):
        return sent
    if number_in(edit.version) >= draft.number:  # the site has been restored from a backup
        return join(draft.text, sent)
    base = edit.version.partition("-")[2] or digest("")
    if missed_the_post(draft, edit) and digest(sent) != base:
        return join(draft.text, sent.removeprefix(draft.posted).lstrip())
    return merge(base, draft.text, sent)


def require_room(draft: Draft, text: str) -> None:
    if len(text) > DRAFT_LENGTH:
        raise Refusal(f"A draft is at most {DRAFT_LENGTH:,} characters long, and this one has {len(text):,}.", "text")
    others = [length for (length,) in OTHER_LENGTHS.rows(user_id=draft.user_id, key=draft.key)]
    if len(others) >= ACCOUNT_DRAFTS or sum(others) + len(text) > ACCOUNT_LENGTH:
        raise Refusal(
            f"An account keeps at most {ACCOUNT_DRAFTS} drafts, of {ACCOUNT_LENGTH:,} characters in all. "
            "Delete some under Drafts, in the menu under your name."
        )


def write(draft: Draft, text: str, edit: Edit | None = None) -> None:
    draft.text, draft.number, draft.saved = text, draft.number + 1, timezone.now()
    draft.verbatim = edit is not None and text == plain_lines(edit.text)
    if edit:
        draft.writer, draft.edit = edit.writer, edit.edit
    update_row(draft, *CHANGING)
    if not text and (rows := LONG_EMPTIED.rows(user_id=draft.user_id)):
        Draft.objects.filter(id__in=[id for (id,) in rows], text="").delete()
