"""All that a moderator needs in order to judge a revision."""

from msgspec import Struct

from characters import details
from characters.builder.form import claimant
from characters.diff import Change, compare
from characters.models import Book, Comment, Revision, Status, StoredSheet
from rules.outline import Entry, Outline
from rules.problems import Problem


class Review(Struct):
    """A revision beside the approved one before it, whose number is `since`."""

    revision: int
    since: int | None
    note: str
    errors: list[Problem]
    judgements: list[Problem]
    hints: list[Problem]
    changes: list[Change]
    # What it takes away or alters, which makes it a rebuild.
    rebuilt: list[str]
    rebuilds_used: int
    # What approving it would newly give that only a moderator can.
    grants: list[str]


def rebuilt(approved: Revision | None, revised: Book | Revision) -> list[str]:
    if approved is None:
        return []
    before = approved.parsed
    if approved.ruleset != revised.ruleset:
        # What the new edition itself forces is no rebuild.
        before, _ = revised.sheets.adopt(before, approved.sheets)
    return revised.sheets.rebuilt(before, revised.parsed)


def rebuilds_used(book: Book) -> int:
    return book.revisions.filter(rebuild=True).count() if book.approved_id else 0


def review(book: Book, revision: Revision) -> Review:
    sheets, sheet = revision.sheets, revision.parsed
    problems = sheets.check(sheet).problems
    before = book.revisions.filter(status=Status.APPROVED, number__lt=revision.number).order_by("number").last()
    changes, granted = [], []
    if before:
        changes = changes_between(before, revision)
        granted = before.sheets.grants(before.parsed)
    return Review(
        revision=revision.number,
        since=before.number if before else None,
        note=revision.note,
        errors=[problem for problem in problems if problem.severity == "error"],
        judgements=[problem for problem in problems if problem.severity == "judgement"],
        hints=[problem for problem in problems if problem.severity == "hint"],
        changes=changes,
        rebuilt=rebuilt(before, revision),
        rebuilds_used=rebuilds_used(book),
        grants=[grant for grant in sheets.grants(sheet) if grant not in granted],
    )


def comments_on(revision: Revision | None) -> list[Comment]:
    if revision is None or revision.status in (Status.WAITING, Status.WITHDRAWN):
        return []
    return list(revision.comments.select_related("author").order_by("id"))


def last_sent_back(book: Book, revision: Revision) -> Revision | None:
    """The revision that this one answers, if the verdict before it was to send the book back."""
    judged = book.revisions.filter(number__lt=revision.number).exclude(status=Status.WITHDRAWN)
    last = judged.order_by("number").last()
    return last if last and last.status == Status.SENT_BACK else None


def changes_between(before: StoredSheet, after: StoredSheet) -> list[Change]:
    """Empty only if the two are the same sheet in the same edition."""
    old, new = before.parsed, after.parsed
    was, now = before.sheets.outline(old), after.sheets.outline(new)
    changes = [*compare(was, now), *details.in_entries(old, new, was, now)] or details.in_whole(old, new)
    if before.ruleset != after.ruleset:
        changes.insert(0, Change("changed", "", "Edition", was=before.game.name, now=after.game.name))
    return changes


def entry_at(outline: Outline, path: str) -> Entry | None:
    """The entry that a problem is about, if it is about one."""
    entries = {entry.path: entry for entry in outline.entries if entry.path}
    return entries.get(claimant(path, entries))
