import pytest

from combat.models import Encounter
from combat.notifying import relaying
from combat.notifying.sweep import announce
from config.notices.models import Webhook
from tests.combat.tables import foe
from tests.site.notices.discord import ADDRESS, HANG_UP, TOKEN


@pytest.fixture
def heard(table, channel, run_tasks):
    """Connects the encounter. `heard()` is what its channel has been sent since the last call."""

    def since():
        channel.messages.clear()
        announce(table.id)
        run_tasks()
        return channel.text

    table.gm.ok("put", "webhook/", {"address": ADDRESS})
    since()
    return since


def test_the_gm_connects_on_the_page_and_the_channel_hears_who_is_up(table, channel, run_tasks):
    page = table.gm.browser.post(f"{table.url}discord/", {"address": ADDRESS}, follow=True).text
    announce(table.id)
    run_tasks()
    assert "Connected by keeper" in page and TOKEN not in page
    assert "Waiting on **Ash** and **Bea**" in channel.text and "joins" not in channel.text


def test_only_a_gm_sees_or_changes_the_webhook(table, heard):
    assert table.ash.browser.get(f"{table.url}discord/").status_code == 403
    assert [table.ash.send(method, "webhook/").status_code for method in ("get", "put", "delete")] == [403] * 3
    assert table.person("stranger").send("get", "webhook/").status_code == 404


def test_a_turn_is_sent_once_it_is_finished_and_only_once(table, heard):
    table.ash.step("strike", table.orc, dice=[6, 2])
    assert heard() == ""
    table.ash.step("end_turn", text="She *lunges*.")
    text = heard()
    assert "> She *lunges*." in text and "d10: 6" in text and "entered dice" in text
    assert text.endswith(f"Waiting on **Bea** in [The Ford](http://127.0.0.1:8000{table.url}).")
    assert heard() == ""


def test_a_post_that_someone_else_closes_is_still_sent(table, heard):
    table.ash.step("strike", table.orc, dice=[6, 2])
    table.bea.step("post", text="Careful!")
    assert "Careful!" in heard()
    table.gm.step("end_turn", actor=table.ash.id)
    assert "d10: 6" in heard()


def test_posts_come_in_order_and_a_long_backlog_is_cut_short(table, heard, monkeypatch):
    monkeypatch.setattr(relaying, "MOST_POSTS", 3)
    for word in ("one", "two", "three", "four", "five"):
        table.ash.step("post", text=word)
    text = heard()
    assert [line for line in text.splitlines() if line.startswith(">")] == ["> three", "> four", "> five"]
    assert "2 earlier posts" in text


def test_no_secret_reaches_the_channel(table, heard):
    lurker = table.add(foe("MARKER"), hidden=True)
    table.ash.step("post", text="MARKER", to=[table.bea.id])
    table.gm.step("free_roll", notation="1d20", label="MARKER", secret=True)
    assert heard() == ""
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    table.gm.step("strike", table.ash.id, actor=lurker)
    table.gm.step("end_turn", actor=lurker, text="MARKER")
    text = heard()
    assert "**Orc** and **Imp**" in text and "MARKER" not in text


def test_names_stay_text_and_prose_cannot_pass_for_a_roll(table, heard):
    table.add(foe("[/b]@everyone<script>"))
    table.ash.step("post", text="Hm.\n\n- Ash rolls 1d20: 20. " + "Long. " * 5_000)
    text = heard()
    assert "\\[/b\\]@\u200beveryone\\<script\\>" in text and "@everyone" not in text
    assert "> Hm.\n> • Ash rolls 1d20: 20." in text and len(text) < 2_000


def test_a_dead_webhook_costs_a_post_nothing(table, heard, channel, told):
    channel.answers, channel.requests = [HANG_UP], []
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    assert "Your turn in The Ford: Orc and Imp." in told(table.gm) and not channel.requests
    assert heard() == "" and table.gm.ok("get", "webhook/")["status"] == "failing"


def test_a_former_gms_channel_hears_no_more(table, heard):
    table.gm.ok("put", "members/alder/", {"gm": True})
    table.ash.ok("delete", "members/keeper/")
    table.ash.step("end_turn")
    assert heard() == "" and table.ash.ok("get", "webhook/")["status"] == "stopped"


def test_the_webhook_goes_with_its_encounter(table, heard):
    Encounter.objects.get().delete()
    assert not Webhook.objects.exists()
