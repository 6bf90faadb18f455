from datetime import UTC, datetime, time

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import Profile
from accounts.notices import channels
from accounts.notices.channels import Channel, Outcome
from accounts.notices.choices import quiet_until
from accounts.notices.delivery import notify, withdraw
from accounts.notices.kinds import Kind
from accounts.notices.models import Choices
from tests.accounts.notices.discord import skip_the_wait
from tests.combat.tables import soup_of

ROUTE = "/api/notices/settings/"


class Pigeon(Channel):
    """All that a further channel takes."""

    id, label, rank = "pigeon", "Pigeon", 5
    outcome = Outcome.SENT

    def __init__(self):
        self.carried = []

    def reachable(self, users):
        return set(users)

    def send(self, notices):
        for notice in notices:
            self.carried.append(notice.text)
            yield notice, self.outcome


@pytest.fixture
def pigeon(monkeypatch):
    monkeypatch.setitem(channels._CHANNELS, "pigeon", pigeon := Pigeon())
    return pigeon


def test_a_turn_is_told_once_by_the_first_channel_that_reaches(alder, pigeon, run_tasks, mailoutbox):
    notify([alder], "Your turn.", "/", kind=Kind.TURN)
    run_tasks()
    assert pigeon.carried == ["Your turn."] and not mailoutbox and alder.notices.get().listed


@pytest.mark.parametrize("outcome", [Outcome.FAILED, Outcome.UNREACHABLE])
def test_the_next_channel_stands_in_for_one_that_fails(alder, pigeon, run_tasks, mailoutbox, outcome):
    pigeon.outcome = outcome
    notify([alder], "Your turn.", "/")
    run_tasks()
    assert len(mailoutbox) == 1 and not DBTaskResult.objects.filter(status="READY").exists()


def test_someone_who_wants_every_channel_gets_each_once_despite_a_retry(alder, api_for, pigeon, run_tasks, mailoutbox):
    api_for(alder).patch(ROUTE, {"once": False})
    pigeon.outcome = Outcome.FAILED
    notify([alder], "Hello.", "/")
    run_tasks()
    pigeon.outcome, pigeon.carried = Outcome.SENT, []
    skip_the_wait()
    run_tasks()
    assert pigeon.carried == ["Hello."] and len(mailoutbox) == 1


def test_each_kind_goes_only_where_it_is_wanted(alder, api_for, pigeon, run_tasks, mailoutbox):
    api = api_for(alder)
    api.patch(ROUTE, {"where": {"whisper": ["email"], "mention": ["site"], "newcomer": []}})
    for kind in (Kind.WHISPER, Kind.MENTION, Kind.NEWCOMER, Kind.TURN):
        notify([alder], kind.value, "/", kind=kind)
    run_tasks()
    listed = api.get("/api/notices/").json()
    assert ({each["kind"] for each in listed["results"]}, listed["unread"]) == ({"mention", "turn"}, 2)
    assert pigeon.carried == ["turn"] and [mail.subject for mail in mailoutbox] == ["[Turnpost] whisper"]


def test_quiet_hours_put_off_what_still_stands_at_their_end(alder, birch, pigeon, run_tasks, monkeypatch):
    now = timezone.now().replace(hour=23)
    monkeypatch.setattr(timezone, "now", lambda: now)
    Choices.objects.create(user=alder, quiet_start=time(22), quiet_end=time(7))
    notify([alder, birch], "Stands.", "/")
    notify([alder], "Taken.", "/", topic="turn")
    run_tasks()
    assert pigeon.carried == ["Stands."] and alder.notices.filter(listed=True).count() == 2
    withdraw("turn", [alder.pk])
    (now,) = set(DBTaskResult.objects.filter(status="READY").values_list("run_after", flat=True))
    run_tasks()
    assert now.time() == time(7) and pigeon.carried == ["Stands.", "Stands."]


@pytest.mark.parametrize(
    ("start", "end", "now", "until"),
    [
        (time(22), time(7), (6, 1, 20, 0), (6, 2, 5, 0)),
        (time(22), time(7), (6, 1, 4, 59), (6, 1, 5, 0)),
        (time(22), time(7), (6, 1, 5, 0), None),
        (time(0), time(9), (6, 1, 12, 0), None),
        (time(9), time(17), (6, 1, 12, 0), (6, 1, 15, 0)),
        # The clocks go back, and it is 02:10 for the second time.
        (time(22), time(2, 30), (10, 27, 1, 10), (10, 27, 1, 30)),
    ],
)
def test_quiet_hours_follow_the_readers_clock(alder, start, end, now, until):
    Profile.objects.create(user=alder, time_zone="Europe/Berlin")
    found = quiet_until(Choices(quiet_start=start, quiet_end=end), alder, datetime(2030, *now, tzinfo=UTC))
    assert (found and found.astimezone(UTC)) == (until and datetime(2030, *until, tzinfo=UTC))


def test_the_page_saves_what_is_ticked_and_shows_it_again(alder, client_for, api_for):
    typed = {"turn": ["site", "email"], "quiet_start": "10 pm", "quiet_end": "00:00"}
    page = soup_of(client_for(alder).post("/settings/notices/", typed, follow=True).text)
    assert [(box["name"], box["value"]) for box in page.select("[checked]")] == [("turn", "site"), ("turn", "email")]
    saved = api_for(alder).get(ROUTE).json()
    assert (saved["quiet"], saved["once"]) == ({"start": "22:00:00", "end": "00:00:00"}, False)
    assert "email" in saved["where"]["moderation"]


@pytest.mark.parametrize(("end", "why"), [("", "Give both times"), ("22:00", "another time"), ("late", "Enter a time")])
def test_the_page_refuses_hours_that_make_no_sense(alder, client_for, end, why):
    answer = client_for(alder).post("/settings/notices/", {"quiet_start": "22:00", "quiet_end": end})
    assert answer.status_code == 400 and why in answer.text and not Choices.objects.exists()


@pytest.mark.parametrize("where", [{"gossip": []}, {"turn": ["smoke"]}])
def test_the_api_names_an_unknown_kind_or_channel(alder, api_for, where):
    answer = api_for(alder).patch(ROUTE, {"where": where})
    assert answer.status_code == 400 and ("gossip" in answer.text or "smoke" in answer.text)
