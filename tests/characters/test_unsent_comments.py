"""A player submits again while a moderator is typing comments."""

from accounts.drafts.store import Edit, drafts_of, save_draft
from characters import approval, drafts
from tests.characters.cast import FLARE, MEND, PIP
from tests.factories import ModeratorFactory


def page(book, number):
    return f"/books/{book.id}/review/{number}/"


def type_in(user, key, text):
    save_draft(user, Edit(key, text))


def unsent(user):
    return {draft.key: draft.text for draft in drafts_of(user).exclude(text="")}


def resubmit(book, **changes):
    drafts.replace(book, PIP | changes, None)
    approval.submit(book)


def test_comments_follow_their_entries_to_the_new_revision(client_for, mod, waiting):
    type_in(mod, page(waiting, 1), "Nearly there.")
    type_in(mod, page(waiting, 1) + "#commands.0", "Too hot.")
    resubmit(waiting, name="Pippa")
    resubmit(waiting, commands=[MEND, FLARE])
    for _ in range(2):
        client_for(mod).get(page(waiting, 3))
        assert unsent(mod) == {page(waiting, 3): "Nearly there.", page(waiting, 3) + "#commands.1": "Too hot."}


def test_a_comment_on_a_removed_entry_joins_the_one_on_the_whole_book(client_for, mod, waiting):
    type_in(mod, page(waiting, 1), "Nearly there.")
    type_in(mod, page(waiting, 1) + "#commands.1", "Too kind.")
    resubmit(waiting, commands=[FLARE])
    client_for(mod).get(page(waiting, 2))
    assert unsent(mod) == {page(waiting, 2): "Nearly there.\n\nMend: Too kind."}


def test_words_typed_on_in_the_old_page_are_added_to_those_in_the_new(client_for, mod, waiting):
    resubmit(waiting, name="Pippa")
    client_for(mod).get(page(waiting, 2))
    type_in(mod, page(waiting, 2), "A fine name.")
    type_in(mod, page(waiting, 1), "Nearly there.")
    client_for(mod).get(page(waiting, 2))
    assert unsent(mod) == {page(waiting, 2): "Nearly there.\n\nA fine name."}


def test_the_old_page_and_other_moderators_move_nothing(client_for, mod, waiting):
    type_in(mod, page(waiting, 1), "Nearly there.")
    resubmit(waiting, name="Pippa")
    client_for(mod).get(page(waiting, 1))
    client_for(other := ModeratorFactory()).get(page(waiting, 2))
    assert (unsent(mod), unsent(other)) == ({page(waiting, 1): "Nearly there."}, {})


def test_what_was_left_on_an_approved_revision_stays_there(client_for, mod, approved):
    type_in(mod, page(approved, 1), "Never mind.")
    resubmit(approved, name="Pippa")
    resubmit(approved, name="Pippin")
    client_for(mod).get(page(approved, 3))
    assert unsent(mod) == {page(approved, 1): "Never mind."}
