"""Every prepared query gives what the ORM gives."""

import sys
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, connections, transaction
from django.urls import reverse

from accounts import backend, sessions
from accounts.drafts import store
from accounts.drafts.models import Draft
from accounts.models import Token
from accounts.tokens import make_token
from combat import access, log, models, polling, posts, states
from combat.models import Encounter, Post
from combat.search import candidates, index, places, reading
from combat.visibility import log as seen_log
from core import storage_budget
from core.prepared import Prepared, kept_cursor
from tests.factories import EncounterFactory

NAMES = Prepared(
    lambda name, email: User.objects.filter(username=name, is_active=True, email=email).values_list("username")
)


def prepared_queries():
    reverse("account_login")  # imports every view
    root = Path(sys.modules["core"].__file__).parents[1]
    packages = {path.parent.name for path in root.glob("*/__init__.py")} - {"tests"}
    modules = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] in packages]
    return {value for module in modules for value in vars(module).values() if type(value) is Prepared}


def test_each_prepared_query_gives_the_rows_that_the_orm_gives(table, client_for):
    other = EncounterFactory()
    table.bea.step("post", text="One word")
    table.ash.step("post", text="One more")
    gm, key = table.gm.user, f"/e/{table.id}/"
    for number, audience in enumerate([None, "", "ab cd", "ef", "a%"] * 6):
        Post.objects.create(encounter_id=table.id, seq=number, version=number, audience=audience)
    store.give_back(gm, key, "Half a sentence")
    Draft.objects.bulk_create(Draft(user=gm, key=f"/{number}/") for number in range(store.EMPTIED_DRAFTS + 2))
    make_token(gm)
    session = client_for(gm).cookies[settings.SESSION_COOKIE_NAME].value
    assert Session.objects.filter(session_key=session).exists()
    stranger = User.objects.create_user("Stranger")
    played = list(Encounter.objects.get(id=table.id).steps.values_list("post", flat=True))
    seqs = Encounter.objects.get(id=table.id).steps.values_list("seq", flat=True)
    encounters = [{"encounter_id": id} for id in (table.id, other.id, "missing")]
    seats = [each | {"user_id": id} for each in encounters for id in (gm.pk, stranger.pk, None)]
    hearers = [[], ["ab"], ["ef", "cd"], ["%"], ["_b"]]
    post_ids = [{"post_id": id} for id in (*played, Post.objects.filter(steps=None).first().id, "missing")]
    moments = [each | {"seq": seq} for each in encounters for seq in (0, *seqs)]
    drafts = [{"user_id": id, "key": each} for id in (gm.pk, stranger.pk) for each in (key, "/1/", "/elsewhere/")]
    users, last = [{"user_id": id} for id in (gm.pk, stranger.pk)], max(seqs)
    anywhere = {"names": [], "passed": [], "before": [], "since": [], "until": [], "jumped": []}
    narrowed = [{}, {"names": ["ash"]}, {"names": ["%"]}, {"passed": played[:5]}, {"before": [last]}]
    narrowed += [{"since": [last]}, {"until": [last]}, {"until": [0], "jumped": [table.id]}]
    searches = [user | anywhere | each for user in users for each in narrowed]
    steps = list(Encounter.objects.get(id=table.id).steps.values_list("id", flat=True))
    cases = {
        candidates.BY_POST: searches,
        candidates.BY_WORDS: [
            each | {"terms": terms} for each in searches for terms in (["o"], ["one", "_"], ["e", "n"])
        ],
        places.JOINED: users,
        storage_budget.SIZES: users,
        index.WORDS_IN_POST: post_ids,
        reading.ROWS: [{"post_ids": ids} for ids in (played, played[:1], ["missing"])],
        reading.STEPS: [{"ids": ids} for ids in (steps, steps[:5], steps[:1], [0])],
        store.DRAFT: drafts,
        store.LOCKED: drafts,
        store.OTHER_LENGTHS: drafts,
        store.LONG_EMPTIED: [{"user_id": id} for id in (gm.pk, stranger.pk)],
        sessions.SESSION: [{"key": session}, {"key": "missing"}],
        backend.USER_BY_ID: [{"user_id": id} for id in (gm.pk, stranger.pk, 0)],
        backend.USER_BY_TOKEN: [{"digest": each} for each in (*Token.objects.values_list("digest", flat=True), "")],
        access.WITH_ROLE: seats,
        access.WITH_DRAFT: [seat | {"key": each} for seat in seats for each in (key, "/elsewhere/")],
        log.LOCKED: encounters,
        polling.LATEST_CHANGES: encounters,
        posts.POST: post_ids,
        posts.POST_WITH_SIZES: post_ids,
        models.BASES: [each | {"seqs": some} for each in encounters for some in ([0], [seqs[0]], list(seqs))],
        states.BASE_AT: moments,
        states.PACKED_AT: moments,
        seen_log.NEWEST: encounters,
        seen_log.NEWEST_HEARD: [each | {"combatants": ids} for each in encounters for ids in hearers],
        seen_log.STEPS_OF_POSTS: [{"post_ids": ids} for ids in (played, played[:1], played[1:2], ["missing"])],
    }
    assert set(cases) == prepared_queries()
    for query, calls in cases.items():
        expected = [list(query.build(**arguments)) for arguments in calls]
        assert [list(map(tuple, query.rows(**arguments))) for arguments in calls] == expected
        assert any(expected)


def test_arguments_go_by_name_whatever_order_the_sql_has_them_in(db):
    User.objects.create_user("Pip", "pip@example.org")
    assert NAMES.rows(name="Pip", email="pip@example.org") == [("Pip",)]
    assert NAMES.rows(email="pip@example.org", name="Pip") == [("Pip",)]
    assert NAMES.rows(email="Pip", name="pip@example.org") == []


@pytest.mark.parametrize(
    ("arguments", "named"),
    [({"name": "Pip"}, "email"), ({"name": "Pip", "mail": ""}, "mail"), ({"name": "", "email": "", "age": 3}, "age")],
)
def test_a_wrong_or_missing_name_raises(db, arguments, named):
    NAMES.rows(name="Pip", email="")
    with pytest.raises(TypeError, match=f"'{named}'"):
        NAMES.rows(**arguments)


def test_an_argument_that_the_orm_swallows_raises(db):
    query = Prepared(lambda ids: Post.objects.filter(encounter__in=ids).values_list("id"))
    with pytest.raises(TypeError, match="'ids' does not reach"):
        query.rows(ids=["ab"])


def test_a_thread_keeps_its_cursor_until_its_connection_closes(transactional_db):
    User.objects.create_user("Pip")
    assert kept_cursor() is kept_cursor()
    connection.close()
    assert NAMES.rows(name="Pip", email="") == [("Pip",)]


def test_a_query_joins_the_transaction_when_django_gives_the_thread_another_connection(transactional_db):
    """Django does so while an event loop runs in the thread."""
    NAMES.rows(name="Pip", email="")
    first = connections["default"]
    connections["default"] = first.copy()
    try:
        with transaction.atomic():
            User.objects.create_user("Pip")
            assert NAMES.rows(name="Pip", email="") == [("Pip",)]
    finally:
        connection.close()
        connections["default"] = first


def test_a_query_is_counted_though_a_cursor_was_kept(db, django_assert_num_queries):
    NAMES.rows(name="Pip", email="")
    with django_assert_num_queries(1):
        NAMES.rows(name="Pip", email="")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL stores no broken text")
def test_a_result_that_cannot_be_read_to_its_end_holds_nothing_open(transactional_db):
    User.objects.bulk_create(User(username=name) for name in "abc")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE auth_user SET email = CAST(x'ff' AS TEXT) WHERE username = 'b'")
        with pytest.raises(OperationalError, match="decode"):
            Prepared(lambda: User.objects.values_list("email")).rows()
        assert cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0
