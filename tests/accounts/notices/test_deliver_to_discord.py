import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.notices.desk_webhook import tell_desk
from accounts.notices.models import Webhook
from accounts.notices.outbox import RETRY_AFTER
from accounts.roles import dismiss
from tests.accounts.notices.discord import ADDRESS, HANG_UP, HARMFUL, TOKEN, skip_the_wait
from tests.factories import ModeratorFactory

ROUTE = "/api/desk/webhook/"


@pytest.fixture
def desk(warden, api_for, run_tasks, channel):
    """The moderator's API client, once the desk is connected and its greeting has gone."""
    api = api_for(warden)
    api.put(ROUTE, {"address": ADDRESS, "thread_id": "77"})
    run_tasks()
    channel.messages.clear()
    return api


def test_a_message_waits_for_its_answer_and_mentions_nobody(desk, channel):
    ((path, body),) = channel.requests
    assert path == f"/webhooks/1234567890/{TOKEN}?wait=true&thread_id=77"
    assert body["allowed_mentions"] == {"parse": []}


def test_a_moderator_connects_and_disconnects_on_the_page(warden, client_for):
    browser = client_for(warden)
    page = browser.post("/desk/discord/", {"address": ADDRESS}, follow=True).text
    assert "webhooks/1234567890/…" in page and TOKEN not in page
    browser.post("/desk/discord/", {"disconnect": ""})
    assert not Webhook.objects.exists()


def test_a_mistyped_address_is_not_shown_back_and_leaves_the_old_one(desk, warden, client_for):
    answer = client_for(warden).post("/desk/discord/", {"address": ADDRESS.replace("https", "http")})
    assert answer.status_code == 400 and "not a Discord webhook" in answer.text and TOKEN not in answer.text
    assert desk.get(ROUTE).json()["status"] == "working"


def test_only_moderators_may(alder, client_for, api_for):
    assert client_for(alder).post("/desk/discord/", {"address": ADDRESS}).status_code == 403
    assert api_for(alder).put(ROUTE, {"address": ADDRESS}).status_code == 403


def test_a_rate_limit_is_waited_out_and_order_is_kept(desk, channel, run_tasks):
    channel.answers = [(429, {"retry_after": 90.5})]
    tell_desk("a" * 1_500)
    run_tasks()
    tell_desk("b" * 1_500)
    run_tasks()
    assert not channel.messages and skip_the_wait() == pytest.approx(90, abs=20)
    run_tasks()
    assert channel.messages == ["a" * 1_500, "b" * 1_500]


def test_a_404_stops_the_webhook_and_tells_its_owner(desk, warden, channel, run_tasks):
    channel.answers = [(404, {"code": 10015})]
    for text in ("One.", "Two."):
        tell_desk(text)
        run_tasks()
    assert not channel.messages and desk.get(ROUTE).json()["status"] == "stopped"
    assert "has stopped" in warden.notices.get().text


@pytest.mark.parametrize("failure", [(500, {}), (307, {}), (429, "no time given"), HANG_UP])
def test_other_failures_back_off_and_then_give_up_in_plain_view(desk, warden, channel, run_tasks, caplog, failure):
    channel.answers = [failure] * (len(RETRY_AFTER) + 1)
    tell_desk("Lost.")
    for _ in RETRY_AFTER:
        run_tasks()
        assert skip_the_wait() > 0
    run_tasks()
    seen = desk.get(ROUTE).json()
    assert (seen["status"], seen["queued"]) == ("failing", 0) and "dropped" in warden.notices.get().text
    assert all(path.startswith("/webhooks/") for path, _ in channel.requests)
    assert TOKEN not in f"{seen}{caplog.text}{list(DBTaskResult.objects.values())}"


def test_a_failure_is_forgotten_once_a_message_gets_through(desk, channel, run_tasks):
    channel.answers = [(502, {})]
    tell_desk("Late.")
    run_tasks()
    skip_the_wait()
    run_tasks()
    assert channel.messages == ["Late."] and desk.get(ROUTE).json()["status"] == "working"


def test_a_task_that_runs_twice_sends_once(desk, channel, run_tasks):
    tell_desk("One.")
    run_tasks()
    tell_desk("Two.")
    DBTaskResult.objects.update(status="READY")
    run_tasks()
    assert channel.messages == ["One.", "Two."]


def test_a_lost_task_is_replaced_by_the_next_message(desk, channel, run_tasks):
    tell_desk("One.")
    DBTaskResult.objects.all().delete()
    Webhook.objects.update(due=timezone.now() - timedelta(hours=1))
    tell_desk("Two.")
    run_tasks()
    assert channel.messages == ["One.\n\nTwo."]


def test_a_former_moderators_channel_hears_no_more(desk, warden, channel, run_tasks):
    dismiss(warden)
    tell_desk("A book.")
    run_tasks()
    assert not channel.messages and Webhook.objects.get().stopped


def test_the_other_moderators_learn_that_the_desks_channel_has_stopped(desk, warden):
    other = ModeratorFactory()
    warden.delete()
    tell_desk("A book.")
    assert "channel of the desk has stopped" in other.notices.get().text


def test_it_names_itself_as_discord_requires(desk, channel):
    assert re.fullmatch(r"DiscordBot \(https?://\S+, \d[\w.]+\)", channel.agent)


def test_a_message_refused_for_good_holds_up_no_other(desk, warden, channel, run_tasks):
    for text in ("One.", HARMFUL, "Two.", "Three."):
        tell_desk(text)
    run_tasks()
    assert channel.text == "One.\n\nTwo.\n\nThree." and desk.get(ROUTE).json()["status"] == "working"
    assert "a link in it is harmful. It was left out" in warden.notices.get().text


@pytest.mark.parametrize(
    ("code", "status", "queued", "advice"),
    [
        (200000, "failing", 0, "AutoMod"),
        (50035, "failing", 0, "error 50035. It was left out"),
        (50083, "failing", 1, "archived"),
        (220001, "stopped", 0, "A forum channel needs"),
        (10003, "stopped", 0, "no thread with that ID"),
    ],
)
def test_each_refusal_has_its_own_advice(desk, channel, run_tasks, code, status, queued, advice):
    channel.answers = [(400, {"code": code})]
    tell_desk("One.")
    run_tasks()
    seen = desk.get(ROUTE).json()
    assert (seen["status"], seen["queued"]) == (status, queued) and advice in seen["trouble"]


@pytest.mark.parametrize("answer", [(500, {}), (404, {})])
def test_a_warning_goes_once_the_channel_works_again(desk, warden, channel, run_tasks, answer):
    Webhook.objects.update(failures=len(RETRY_AFTER))
    channel.answers = [answer]
    tell_desk("One.")
    run_tasks()
    assert warden.notices.exists()
    if answer[0] == 404:
        desk.put(ROUTE, {"address": ADDRESS})
    tell_desk("Two.")
    run_tasks()
    assert "Two." in channel.text and not warden.notices.exists()
