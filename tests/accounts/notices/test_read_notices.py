from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.template import Context, Template
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.backend import AccountBackend
from accounts.models import Profile
from accounts.notices.delivery import notify, send
from accounts.notices.models import Notice
from accounts.roles import suspend
from core.site import current_site


def texts(user):
    return list(user.notices.order_by("created").values_list("text", flat=True))


def test_the_masthead_counts_notices_until_they_are_read(alder, client_for):
    notify([alder], "Your turn.", "/")
    notify([alder], "A whisper.", "/")
    browser = client_for(alder)
    assert 'class="count">2<' in browser.get("/settings/").text
    page = browser.get("/notices/").text
    assert page.count(">new<") == 2 and 'class="count"' not in page
    assert ">new<" not in browser.get("/notices/").text


def test_the_counts_cost_no_query_of_their_own(alder, django_assert_num_queries):
    send([Notice(user=alder, text="Your turn.", address="/", waiting=True)])
    site = current_site()
    with django_assert_num_queries(1):
        context = Context({"site": site, "user": AccountBackend().get_user(alder.pk)})
        drawn = Template('{% extends "base.html" %}').render(context)
    assert "(1) " in drawn and 'class="count">1<' in drawn


def test_only_the_page_that_was_shown_is_marked_read(alder, client_for):
    send([Notice(user=alder, text=str(number), address="/") for number in range(33)])
    assert 'class="count">3<' in client_for(alder).get("/notices/").text


def test_a_notice_is_text_and_is_timed_in_its_readers_zone(alder, client_for):
    Profile.objects.create(user=alder, time_zone="Asia/Tokyo")
    Notice.objects.create(user=alder, text="<script>", address="/", created=datetime(2030, 5, 1, 20, tzinfo=UTC))
    page = client_for(alder).get("/notices/").text
    assert "&lt;script&gt;" in page and "2 May 2030, 05:00" in page


def test_a_key_tells_each_person_once(alder, birch, run_tasks, mailoutbox):
    notify([alder], "First.", "/", key="reminder")
    notify([alder, birch.pk], "Second.", "/", key="reminder")
    run_tasks()
    assert (texts(alder), texts(birch), len(mailoutbox)) == (["First."], ["Second."], 2)


def test_a_run_of_notices_on_a_topic_is_one_notice_and_one_email(alder, run_tasks, mailoutbox):
    for text in ("One.", "Two."):
        notify([alder], text, "/", topic="whisper")
        run_tasks()
    assert (texts(alder), len(mailoutbox)) == (["Two."], 1)
    alder.notices.update(created=timezone.now() - timedelta(hours=1))
    notify([alder], "Three.", "/", topic="whisper")
    run_tasks()
    assert (texts(alder), len(mailoutbox)) == (["Three."], 2)


def test_a_notice_falls_with_its_cause(alder):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        notify([alder], "Never.", "/")
        raise ZeroDivisionError
    assert not texts(alder) and not DBTaskResult.objects.exists()


def test_suspended_and_deleted_accounts_are_passed_over(alder):
    suspend(alder)
    notify([alder, 999_999], "Hello.", "/")
    assert not Notice.objects.exists()


def test_old_notices_go_unless_a_fight_still_waits(alder, birch):
    long_ago = timezone.now() - timedelta(days=91)
    Notice.objects.create(user=alder, text="Old.", address="/", created=long_ago)
    Notice.objects.create(user=alder, text="Your turn.", address="/", created=long_ago, waiting=True)
    notify([birch], "New.", "/")
    assert texts(alder) == ["Your turn."]


def test_the_api_lists_and_marks_only_ones_own(alder, birch, api_for):
    notify([alder, birch], "One.", "/")
    notify([alder], "Two.", "/books/")
    api = api_for(alder)
    newest = api.get("/api/notices/").json()["results"][0]
    assert (newest["text"], newest["url"], newest["read"]) == ("Two.", "/books/", False)
    api.post("/api/notices/read/", {"ids": [newest["id"], birch.notices.get().id]})
    assert api.get("/api/notices/").json()["unread"] == 1
    api.post("/api/notices/read/")
    assert (api.get("/api/notices/").json()["unread"], birch.notices.get().read) == (0, False)


def test_a_visitor_has_no_notices(client_for, api_for):
    assert client_for(None).get("/notices/").status_code == 302
    assert api_for(None).get("/api/notices/").status_code == 401
