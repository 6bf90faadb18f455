"""Every frozen site opens whole, says what it said, and can be played on."""

import json
from datetime import datetime

import pytest
from django.contrib.auth.models import User

from characters.house_rules.models import HouseVersion
from characters.models import Book, Portrait
from characters.portraits import portrait_url
from combat.automation.jobs import sweep
from combat.forum.transcripts.export import FORMS
from combat.ledger import moment
from combat.models import Encounter, Step
from combat.search.candidates import Query
from combat.search.results import search_posts
from combat.search.words import plain
from combat.visibility.log import see_posts
from core.folding import fold
from rules.common.state import GM
from rules.formats import FORMAT
from rules.registry import games
from tests.logs import freeze
from tests.logs.addresses import addresses
from tests.logs.facts import facts_of_site
from tests.logs.stock import Caller
from tests.logs.thawing import BACKUPS, stocked_site, thaw  # noqa: F401
from tests.routes import routes

STORED = ("/e/", "/api/encounters/", "/r/", "/card/", "/rolls/", "/books/", "/api/books/", "/bestiary/")


@pytest.fixture(params=BACKUPS, ids=lambda path: path.stem)
def frozen(request, db, media):
    thaw(request.param)
    return request.param


def test_the_present_format_is_frozen_with_every_ruleset(stocked_site):  # noqa: F811
    assert BACKUPS[-1].stem == f"format-{freeze.FORMAT}"
    assert set(Step.objects.values_list("format", flat=True)) == {FORMAT}
    assert set(Encounter.objects.values_list("ruleset", flat=True)) == {*games(), HouseVersion.objects.get().id}


def test_it_says_what_it_said(frozen):
    assert facts_of_site() == json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))


def test_a_step_of_the_first_format_is_dated_by_its_seq(db, media):
    thaw(BACKUPS[0])
    gm = Caller("gm")
    for encounter in Encounter.objects.all():
        sweep(encounter.id)
        steps = gm("get", f"encounters/{encounter.id}/steps/")["results"]
        assert [datetime.fromisoformat(step["time"]) for step in steps] == [moment(step["seq"]) for step in steps]


def test_every_page_opens_for_someone_and_breaks_for_nobody(frozen, client_for):
    readers = [client_for(User.objects.get(username=f"demo-{role}")) for role in ("gm", "player", "moderator")]
    unopened = set()
    for route in filter(lambda route: route.startswith(STORED), routes()):
        statuses = set()
        for address in addresses(route):
            for reader in readers:
                statuses.add(status := reader.get(address).status_code)
                if status in (200, 405):
                    break
            if 405 in statuses:
                break
        if not statuses & {200, 302, 405}:
            unopened.add(route)
    assert not unopened


def test_every_post_is_found_by_its_words_and_by_each_name_in_it(frozen):
    gm, sought = User.objects.get(username="demo-gm"), set()
    for encounter in Encounter.objects.filter(members__user=gm, members__gm=True):
        seqs = dict(encounter.posts.values_list("id", "seq"))
        for post in see_posts(encounter, GM, list(seqs)):
            steps = [step for step in post.steps if not step.undone]
            asked = {("", fold(step.name)) for step in steps if step.name}
            asked |= {(fold(plain(step.html))[:30], "") for step in steps if plain(step.html)}
            for words, name in asked:
                query = Query([words] if words else [], name, None, None, before=seqs[post.id] + 1)
                assert post.id in [each.post for each in search_posts(gm, query).results]
                sought.add("words" if words else "name")
    assert sought == {"words", "name"}


def test_every_portrait_is_there(frozen, client):
    pictures = [client.get(portrait_url(portrait.name)).getvalue() for portrait in Portrait.objects.all()]
    assert {picture[8:12] for picture in pictures} == {b"WEBP"}


def test_every_encounter_is_exported_with_its_prose(frozen):
    gm = Caller("gm")
    for encounter in Encounter.objects.all():
        last_word = encounter.steps.filter(audience=None).exclude(text="").earliest("seq").text.split()[-1].strip(".")
        for form in FORMS:
            for secrets in ("false", "true"):
                answer = gm.api.get(f"/api/encounters/{encounter.id}/export/?as={form}&secrets={secrets}")
                assert (answer.status_code, last_word in answer.getvalue().decode()) == (200, True)


def test_every_revision_is_exported(frozen, api_for):
    for book in Book.objects.all():
        owner = api_for(book.owner)
        for show in ("draft", *book.revisions.values_list("number", flat=True)):
            for form in ("json", "bbcode", "markdown"):
                assert book.name in owner.get(f"/api/books/{book.id}/export/?as={form}&show={show}").text


def test_every_encounter_can_be_played_on_and_taken_back(frozen):
    gm = Caller("gm")
    for encounter in Encounter.objects.filter(archived=False):
        path = f"encounters/{encounter.id}/"
        before = gm("get", path)
        actor = (before["waiting_on"] or [before["combatants"][0]["id"]])[0]
        offers = gm("get", f"{path}options/?actor={actor}")["results"]
        step = next(offer["step"] for offer in offers if not offer["reason"])
        assert gm("post", path + "steps/", step | {"text": "Years later."})["seq"] > before["seq"]
        gm("post", path + "steps/", {"do": "undo"})
        assert gm("get", path)["combatants"] == before["combatants"]
        sweep(encounter.id)
