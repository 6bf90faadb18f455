import pytest

from accounts.notices.delivery import notify
from tests.accounts.notices.conftest import confirm
from tests.accounts.notices.discord import ADDRESS
from tests.accounts.notices.discord_limits import controls
from tests.combat.tables import foe


@pytest.fixture
def pings(table, gm, channel, catch_up):
    """Binds the channel. `pings()` is the messages since the last call that could ping anyone."""

    def since():
        channel.requests.clear()
        channel.direct.clear()
        catch_up()
        return [body for _, body in channel.requests if body and body.get("allowed_mentions", {}).get("users")]

    gm.command("bind")
    since()
    return since


def pass_to_the_gm(table):
    table.ash.step("end_turn", text="<@1> @everyone")
    table.bea.step("end_turn")


def test_a_turn_pings_its_player_once_and_nobody_else(table, ash, gm, pings, channel, mailoutbox):
    confirm(table.gm.user)
    pass_to_the_gm(table)
    (ping,) = pings()
    assert ping["allowed_mentions"] == {"parse": [], "users": [gm.uid]} and ping["content"].startswith(f"<@{gm.uid}> ")
    assert channel.messages[-1] == ping["content"] and not channel.direct and not mailoutbox and not pings()


def test_the_pings_button_gives_whoever_presses_it_their_own_private_menu(table, ash, pings):
    pass_to_the_gm(table)
    (ash.message,) = pings()
    assert "**Ash**" in ash.press("Take my turn").text and ash.answers[-1]["type"] == 4 and ash.message["flags"] & 64


def test_a_pasted_webhook_pings_too_but_has_no_button(table, pings):
    table.gm.ok("put", "webhook/", {"address": ADDRESS})
    pass_to_the_gm(table)
    assert [controls(ping) for ping in pings()] == [[]]


def test_a_direct_message_comes_instead_for_someone_who_chooses_it(table, gm, pings, channel):
    table.gm.api.patch("/api/notices/settings/", {"where": {"turn": ["site", "discord_dm"]}})
    pass_to_the_gm(table)
    assert not pings()
    ((to, message),) = channel.direct
    assert to == gm.uid and message["content"] == "Your turn in The Ford: Orc and Imp."


def test_a_nudge_pings_again(table, ash, pings):
    for _ in range(2):
        table.gm.send("post", "nudge/", {"combatant": table.ash.id})
    assert [ping["allowed_mentions"]["users"] for ping in pings()] == [[ash.uid]]


def test_no_ping_betrays_a_hidden_combatants_turn(table, gm, pings, channel):
    pass_to_the_gm(table)
    pings()
    table.gm.user.notices.update(read=True)
    table.add(foe("Lurker"), hidden=True)
    table.bea.step("post", text="Nobody is told of a turn that their own step began.", talk=True)
    assert not pings() and [to for to, _ in channel.direct] == [gm.uid]


def test_refused_direct_messages_give_way_to_email_and_are_explained_once(table, ash, channel, run_tasks, mailoutbox):
    channel.bot_answers["POST /channels/N/messages"] = 403, {"code": 50007}
    user = confirm(table.ash.user)
    for text in ("One.", "Two."):
        notify([user], text, "/")
        run_tasks()
    assert len(mailoutbox) == 2 and user.notices.filter(text__contains="direct messages").count() == 1


def test_a_ping_that_the_channel_loses_goes_by_the_next_way(table, gm, pings, channel):
    pass_to_the_gm(table)
    channel.answers = [(404, {"code": 10015})]
    assert not pings() and "Your turn in The Ford: Orc and Imp." in [body["content"] for _, body in channel.direct]


def test_a_turn_that_planned_foes_hand_straight_back_pings_again(table, bea, pings):
    table.ash.step("end_turn")
    for actor in (table.orc, table.imp):
        table.gm.ok("put", f"combatants/{actor}/plan/", {"steps": [{"do": "guard"}]})
    pings()
    assert "Waiting on Orc" in bea.command("turn").press("End turn").write().text
    assert [ping["allowed_mentions"]["users"] for ping in pings()] == [[bea.uid]]


def test_a_hidden_newcomer_is_no_cause_for_a_ping(table, gm, pings):
    table.ash.step("end_turn")
    table.gm.step("end_turn", actor=table.bea.id)
    pings()
    table.gm.user.notices.update(read=True)
    table.add(foe("Lurker"), hidden=True)
    table.bea.step("post", text="Your go.", talk=True)
    assert pings() == []
