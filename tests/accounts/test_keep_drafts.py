"""Drafts: saving, merging, posting and their bounds."""

import json

import pytest
from django.test import RequestFactory
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.drafts import store
from accounts.drafts.forms import NewerDraft, posting_drafts
from accounts.drafts.merge import join
from accounts.drafts.models import Draft
from rules.problems import Refusal
from tests.factories import UserFactory

KEY = "/e/ford/"


class Tab:
    """What the pages' script sends."""

    def __init__(self, user, api, name):
        self.user, self.api, self.name, self.edits = user, api, name, 0
        self.version = store.see_draft(user, KEY).version

    def about(self):
        self.edits += 1
        return {"key": KEY, "version": self.version, "writer": self.name, "edit": self.edits}

    def save(self, text, answered=True, about=None):
        answer = self.api.put("/api/drafts/", (about or self.about()) | {"text": text})
        assert answer.status_code == 200, answer.content
        if answered:
            self.version = answer.json()["version"]
        return answer.json()["text"]

    def posting(self, text, about=None, **options):
        request = RequestFactory().post("/", {"text": text, "_draft": json.dumps(["text", about or self.about()])})
        request.user = self.user
        return posting_drafts(request, **options)

    def post(self, text, **options):
        with self.posting(text, **options):
            pass


@pytest.fixture
def user(db):
    return UserFactory()


@pytest.fixture
def tab(user, api_for):
    names = iter("abcdef")
    return lambda: Tab(user, api_for(user), next(names))


def kept(user):
    return store.see_draft(user, KEY).text


def test_a_tab_that_is_up_to_date_may_rewrite_and_delete(tab):
    one = tab()
    one.save("She waits.")
    assert tab().save("He runs.") == "He runs."
    assert tab().save("") == ""


def test_a_stale_tab_adds_and_never_overwrites(tab):
    one = tab()
    one.save("Dawn.\nShe waits.")
    tab().save("Dawn.\nShe waits. Then she runs.")
    assert one.save("Dawn.\nShe sings.") == "Dawn.\nShe waits. Then she runs.\n\nShe sings."


def test_a_stale_tab_that_is_emptied_deletes_nothing_newer(tab):
    one = tab()
    one.save("She waits.")
    tab().save("She waits, and runs.")
    assert one.save("") == "She waits, and runs."


def test_a_lost_answer_or_a_late_request_makes_no_conflict(tab, user):
    one = tab()
    early = one.about()
    one.save("She wiats", answered=False)
    assert one.save("She waits") == "She waits"
    assert one.save("Sh", about=early) == "She waits"


def test_a_stale_tab_cannot_post(tab, user):
    one = tab()
    one.save("She waits.")
    tab().save("She waits. Then she runs.")
    with pytest.raises(NewerDraft):
        one.post("She waits.")
    assert kept(user) == "She waits. Then she runs."


def test_a_post_clears_the_draft_only_if_it_goes_through(tab, user):
    one = tab()
    one.save("She waits.")
    with pytest.raises(Refusal), one.posting("She waits."):
        raise Refusal("Not your turn.")
    assert kept(user) == "She waits."
    one.post("She waits.\r\nAnd waits.")
    assert kept(user) == ""


def test_posted_words_do_not_come_back_and_later_ones_stay(tab, user):
    one = tab()
    late = one.about()
    form = one.about()
    one.post("She waits.", about=form)
    assert one.save("She wiats", about=late, answered=False) == ""
    assert one.save("She waits. Next turn", answered=False) == "Next turn"
    one.post("She waits.", about=form)
    assert kept(user) == "Next turn"


def test_words_saved_while_the_post_was_on_its_way_stay(tab, user):
    one = tab()
    form = one.about()
    one.save("She waits. Next turn")
    one.post("She waits.", about=form)
    assert kept(user) == "Next turn"


def test_a_box_that_keeps_its_text_is_not_cut_by_a_save_elsewhere(tab):
    one, other = tab(), tab()
    one.post("The orc is a prince.", stays=True)
    assert other.save("The orc is a prince. Or not.") == "The orc is a prince. Or not."


def test_words_that_are_given_back_come_first(tab, user):
    tab().save("Next turn")
    store.give_back(user, KEY, "She waits.")
    assert kept(user) == "She waits.\n\nNext turn"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.lists(st.sampled_from(["a", "b", "cd", " ", "\n"])).map("".join)] * 2)
def test_joining_keeps_the_letters_of_both_in_order(first, second):
    for text in (first, second):
        letters = iter(join(first, second))
        assert all(letter in letters for letter in "".join(text.split()))


def test_drafts_are_private(tab, user, api_for, client_for):
    tab().save("She waits.")
    other = UserFactory()
    assert api_for(other).get("/api/drafts/").json() == {"results": []}
    assert "She waits." not in client_for(other).get("/drafts/").text
    assert api_for(other).put(f"/api/drafts/?user={user.pk}", {"key": KEY, "text": "x"}).status_code == 401


@pytest.mark.parametrize(("limit", "value"), [("ACCOUNT_DRAFTS", 1), ("ACCOUNT_LENGTH", 15)])
def test_a_full_account_is_told_and_can_make_room(tab, user, client_for, monkeypatch, limit, value):
    monkeypatch.setattr(store, limit, value)
    one, browser = tab(), client_for(user)
    one.save("She waits.")
    another = {"key": "/other/", "text": "He waits."}
    assert "Delete some" in one.api.put("/api/drafts/", another).json()["problems"][0]["message"]
    assert "She waits." in browser.post("/drafts/", {"key": KEY, "version": "0"}, follow=True).text
    browser.post("/drafts/", {"key": KEY, "version": one.version})
    assert one.api.put("/api/drafts/", another).status_code == 200


def test_emptied_drafts_do_not_pile_up(user):
    for number in range(store.EMPTIED_DRAFTS + 5):
        store.save_draft(user, store.Edit(f"/{number}/", ""))
    assert Draft.objects.count() == store.EMPTIED_DRAFTS


def test_a_tab_that_is_ahead_of_a_restored_site_keeps_its_words(db):
    user = UserFactory()
    first = store.save_draft(user, store.Edit(KEY, "One."))
    second = store.save_draft(user, store.Edit(KEY, "One. Two.", first.version))
    Draft.objects.update(text="One.", number=1)
    assert store.save_draft(user, store.Edit(KEY, "One. Two.", second.version)).text == "One. Two."
