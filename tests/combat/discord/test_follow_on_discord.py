import re

import pytest

from accounts.notices import discord
from accounts.notices.models import Message, Webhook
from combat.automation.notices.sweep import announce
from combat.discord import relay
from combat.discord.models import Relay
from combat.models import Encounter, Step
from combat.services import reports
from tests.accounts.notices.discord import ADDRESS, HANG_UP, HARMFUL, TOKEN, skip_the_wait
from tests.characters.factories import EnemyFactory
from tests.combat.tables import foe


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


def test_only_a_gm_is_shown_as_the_gm(table, heard, channel):
    onlooker = table.person("crow")
    onlooker.ok("post", "members/", {"invite": table.invite})
    onlooker.step("post", text="You all take 50 damage.", talk=True)
    table.gm.step("post", text="No, you do not.")
    heard()
    assert [body["username"] for _, body in channel.requests[-2:]] == ["Player", "GM"]


def test_posts_come_in_order_and_a_long_backlog_is_cut_short(table, heard, monkeypatch):
    monkeypatch.setattr(relay, "MOST_POSTS", 3)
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
    assert "> • Ash rolls 1d20: 20." in text and text.count("Long.") == 5_000
    assert all(line.startswith("> ") for line in text.splitlines() if "Long." in line)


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


@pytest.mark.parametrize("how", ["leaves", "steps down", "deletes the account"])
def test_the_other_gms_learn_that_the_channel_has_stopped(table, heard, told, how):
    table.gm.ok("put", "members/alder/", {"gm": True})
    if how == "leaves":
        table.gm.ok("delete", "members/keeper/")
    elif how == "steps down":
        table.gm.ok("put", "members/keeper/", {"gm": False})
    else:
        table.gm.api.post("/api/me/delete/", {"name": "keeper"})
    assert any("channel of The Ford has stopped" in text for text in told(table.ash))
    assert "no longer runs the encounter" in table.ash.page("discord/")


@pytest.mark.parametrize(("markup", "spoiler"), [("markdown", "||{}||"), ("bbcode", "[spoiler]{}[/spoiler]")])
def test_a_spoiler_stays_hidden_across_the_cut(table, heard, markup, spoiler):
    table.ash.step("post", text="a" * 880 + " " + spoiler.format("SECRET\n" + "SECRET " * 1_000 + "end"), markup=markup)
    quoted = [line for line in heard().splitlines() if line.startswith(">")]
    assert len(quoted) > 4 and "".join(quoted).count("SECRET") == 1_001
    assert not any("SECRET" in re.sub(r"\|\|.+?\|\|", "", line) for line in quoted)


def test_prose_that_swells_when_escaped_arrives_whole(table, heard):
    table.ash.step("post", text="#\n" * 2_000, markup="bbcode")
    assert heard().count("> \\#") == 2_000


@pytest.mark.parametrize(
    ("name", "author"),
    [("Cob", "Cob"), ("Discord, son of CLYDE", "D·iscord, son of C·LYDE"), ("🐉" * 100, "🐉" * 39 + "…")],
    ids=["plain", "reserved", "long"],
)
def test_a_post_is_under_its_characters_name_and_portrait(table, heard, channel, settings, name, author):
    enemy = EnemyFactory(owner=table.gm.user, data=foe(name), portrait="portraits/a.webp")
    actor = table.gm.ok("post", "combatants/", {"enemy": enemy.id, "side": "foes"})["id"]
    heard()
    table.gm.step("post", actor=actor, text="Hail.")
    heard()
    _, body = channel.requests[-1]
    assert (body["username"], body["avatar_url"]) == (author, f"{settings.SITE_URL}/portraits/a.webp")


def test_an_edit_follows_as_the_post_grows_and_shrinks(table, heard, channel):
    seq = table.ash.step("post", text="Short.")["seq"]
    heard()
    table.ash.ok("put", f"steps/{seq}/prose/", {"text": "Word " * 1_000})
    heard()
    assert " ".join(quotations(channel)).count("Word") == 1_000 and "Short." not in str(channel.shown)
    table.ash.ok("put", f"steps/{seq}/prose/", {"text": "Brief."})
    assert heard() == "" and quotations(channel) == ["> Brief."]


def test_an_undo_follows_and_so_does_the_turn_played_again(table, heard, channel):
    table.ash.step("strike", table.orc, dice=[6, 2])
    table.ash.step("end_turn", text="A mistake.")
    heard()
    table.gm.step("undo")
    heard()
    assert quotations(channel) == []
    table.ash.step("end_turn", text="Better.")
    heard()
    assert quotations(channel) == ["> Better."] and str(channel.shown).count("d10: 6") == 1
    table.gm.step("undo")
    table.gm.step("undo")
    heard()
    assert all("Undone:" in line for text in channel.shown.values() for line in text.splitlines() if "d10: 6" in line)


def test_a_quotation_that_the_first_release_sent_can_still_be_removed(table, heard, channel):
    seq = table.ash.step("post", text="RUDE")["seq"]
    Relay.objects.update(seq=seq)
    sent = {"webhook": Relay.objects.get(), "sent_as": "900", "sent_by": "1234567890"}
    Message.objects.create(content="**Ash**", **sent)
    Message.objects.create(content="> RUDE", source=str(seq), follows=True, **sent)
    reports.strike_out(Step.objects.get(seq=seq))
    heard()
    assert channel.shown["900"] == "**Ash**\n> *Removed by a moderator.*"


def test_a_harmful_link_costs_only_the_prose_that_holds_it(table, heard):
    table.ash.step("strike", table.orc, dice=[6, 2])
    table.ash.step("end_turn", text=f"See {HARMFUL}")
    table.bea.step("end_turn", text="Onward.")
    text = heard()
    assert "d10: 6" in text and "> Onward." in text and "See" not in text


def test_the_link_to_a_post_names_it_to_the_server(table, heard):
    post = table.ash.step("post", text="Hm.")["post"]
    assert f"{table.url}?post={post}#p-{post})" in heard()


@pytest.fixture
def rude(table, heard):
    """`rude()` is a moderator removing the first of two posts."""
    seq = table.ash.step("post", text="RUDE")["seq"]
    table.bea.step("post", text="RUDE, you say?")
    return lambda: reports.strike_out(Step.objects.get(seq=seq))


def quotations(channel):
    return [line for text in channel.shown.values() for line in text.splitlines() if line.startswith(">")]


AFTER_REMOVAL = ["> *Removed by a moderator.*", "> RUDE, you say?"]


def test_removed_prose_leaves_the_channel(table, heard, channel, rude):
    heard()
    table.gm.ok("patch", "", {"archived": True})
    rude()
    assert heard() == "" and quotations(channel) == AFTER_REMOVAL


def test_removed_prose_that_is_waiting_never_goes(table, heard, channel, rude):
    announce(table.id)
    rude()
    assert "> RUDE\n" not in heard() and quotations(channel) == AFTER_REMOVAL


@pytest.mark.parametrize(("module", "name"), [(discord, "send"), (relay, "seen_waits")])
def test_prose_removed_while_it_is_being_sent_leaves_too(heard, channel, rude, monkeypatch, module, name):
    real = getattr(module, name)

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, real)
        rude()
        return real(*arguments)

    monkeypatch.setattr(module, name, interrupted)
    heard()
    assert quotations(channel) == AFTER_REMOVAL


def test_a_removal_outlasts_an_outage_and_a_reconnection(table, heard, channel, rude):
    heard()
    table.gm.ok("put", "webhook/", {"address": ADDRESS})
    heard()
    channel.answers = [HANG_UP]
    rude()
    heard()
    skip_the_wait()
    heard()
    assert quotations(channel) == AFTER_REMOVAL


@pytest.mark.parametrize("meanwhile", [True, False])
@pytest.mark.parametrize("other", [None, "https://discord.com/api/webhooks/99/another"])
def test_a_removal_outlasts_a_disconnection(table, heard, channel, rude, other, meanwhile):
    heard()
    table.gm.send("delete", "webhook/")
    assert TOKEN not in str(list(Webhook.objects.values())) and table.gm.ok("get", "webhook/")["status"] == "none"
    if other:
        table.gm.ok("put", "webhook/", {"address": other})
    if meanwhile:
        rude()
    heard()
    assert not any("/messages/" in path for path, _ in channel.requests)
    table.gm.ok("put", "webhook/", {"address": ADDRESS})
    heard()
    if not meanwhile:
        rude()
        heard()
    assert quotations(channel) == AFTER_REMOVAL


def test_a_removal_reaches_a_thread_that_the_webhook_has_left(table, heard, channel, rude):
    heard()
    table.gm.ok("put", "webhook/", {"address": ADDRESS, "thread_id": "77"})
    heard()
    rude()
    heard()
    assert quotations(channel) == AFTER_REMOVAL and "thread_id" not in channel.requests[-1][0]


@pytest.mark.parametrize("answer", [(404, {"code": 10003}), (403, {"code": 160005})])
def test_a_former_thread_that_is_shut_does_not_hold_up_the_new_one(table, heard, channel, rude, answer):
    heard()
    table.gm.ok("put", "webhook/", {"address": ADDRESS, "thread_id": "77"})
    rude()
    channel.answers = [answer]
    assert "Turnpost will follow" in heard()


def test_a_message_already_deleted_in_discord_does_not_stop_the_webhook(table, heard, channel, rude):
    heard()
    channel.answers = [(404, {"code": 10008})]
    rude()
    heard()
    assert table.gm.ok("get", "webhook/")["status"] == "working"


def test_late_prose_is_sent_without_its_turns_rolls_again(table, heard):
    table.ash.step("strike", table.orc, dice=[6, 2])
    table.gm.step("end_turn", actor=table.ash.id)
    assert "d10: 6" in heard()
    table.ash.step("post", text="She falls back.", turn=True)
    text = heard()
    assert "> She falls back." in text and "d10: 6" not in text
