"""The planted secrets, sought in the bot's answers, the channel, direct messages and alerts."""

import json

import pytest
from django.db import transaction

from tests.combat.discord.players import Player
from tests.combat.planted_secrets import found

UNPOSTED = ["PlannedProse", "UnpostedProse", "PrivateDraft"]
COMMANDS = ["turn", "board", "post", "check", "batch", "nudge", "undo", "bind"]


@pytest.fixture
def listening(table, gm, ash, catch_up, push_service):
    """From before the secrets are planted, everything is sent as it happens, by every channel."""
    phones = [push_service.device(person.api) for person in (table.ash, table.gm)]
    for person in (table.ash, table.gm):
        person.api.patch("/api/notices/settings/", {"once": False})
    gm.command("bind")
    catch_up()

    def sending(step):
        return lambda *arguments, **fields: (step(*arguments, **fields), catch_up())[0]

    for person in (table.gm, table.bea):
        person.step = sending(person.step)
    # The planted webhook would take the bound one's place.
    table.gm.ok = lambda method, path, *more, ok=table.gm.ok: None if path == "webhook/" else ok(method, path, *more)
    return phones


def press_everything(person, depth):
    """Whatever a press changes is rolled back."""
    for _, data in list(person.presses()) if depth and not person.dialog else ():
        with transaction.atomic():
            press_everything(person.send(person.interaction(3, data)), depth - 1)
            transaction.set_rollback(True)


def all_shown_to(person, depth):
    for command in COMMANDS:
        press_everything(person.command(command), depth)
    return words_in(person.answers)


def words_in(sent):
    return json.dumps(sent).replace("\\n", " ")


def test_only_the_gm_finds_any_in_discord_and_nobody_in_an_alert(listening, planted, table, gm, ash, channel, catch_up):
    _, markers, lurker = planted
    markers = [*markers, lurker, *UNPOSTED]
    assert found(markers, all_shown_to(ash, 2) + all_shown_to(Player(table.person("crow").user), 1)) == set()
    table.ash.step("end_turn")
    catch_up()
    in_channel = [body for path, body in channel.requests if path.startswith("/webhooks/")]
    to_ash, to_gm = ([body for to, body in channel.direct if to == person.uid] for person in (ash, gm))
    alerts = [phone.alerts for phone in listening]
    assert "Boss" in words_in(in_channel) and to_ash and all(alerts)
    assert found(markers, words_in([in_channel, to_ash, alerts])) == set()
    # Or the search would prove nothing.
    assert found(markers, all_shown_to(gm, 1) + words_in(to_gm)) >= {"7919", "6121", "HiddenName", "GmDraft"}
