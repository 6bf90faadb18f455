"""An encounter with a marker in every kind of secret, for the tests that look for leaks."""

import re

import pytest

from combat.automation.jobs import sweep
from combat.models import Post, Step
from tests.characters.factories import BookFactory, EnemyFactory
from tests.combat.tables import FLARE, foe, hero
from tests.community.scenes import plant_secrets


@pytest.fixture
def planted(table, run_tasks):
    """The values for each route's parameters, and the markers that Ash's player must never see."""
    gm, secret = table.gm, FLARE | {"name": "UnusedCommand"}
    boss = foe("Boss", hp=7919, ip=6121, weak=["gravity"], notes="EnemyNotes", commands=[secret])
    boss_id, lurker = table.add(boss), table.add(foe("HiddenName"), hidden=True)
    gm.ok("patch", "", {"public": True, "notes": "GmNotes"})
    gm.step("configure", settings={"order": "free", "dice": "entered"})
    gm.step("adjust", lurker, hp=5, reason="HiddenReason")
    gm.step("strike", table.ash.id, actor=lurker)
    gm.step("end_turn", actor=lurker, text="HiddenProse")
    gm.step("free_roll", notation="d20", label="SecretRoll", secret=True)
    whisper = gm.step("post", text="FirstWhisper", to=[table.bea.id])
    gm.ok("put", f"steps/{whisper['seq']}/prose/", {"text": "EditedWhisper"})
    gm.step("post", text="UndoneWhisper", secret=True)
    gm.step("undo")
    gm.ok("put", "webhook/", {"address": "https://discord.com/api/webhooks/123456789012345678/WebhookToken" + "x" * 56})
    gm.ok("delete", "webhook/")
    table.bea.step("strike", boss_id, dice=[1, 1])
    table.bea.step("end_turn")
    gm.step("configure", settings={"order": "sides", "dice": "entered"})
    table.bea.ok("put", f"combatants/{table.bea.id}/plan/", {"text": "PlannedProse"})
    table.bea.api.put("/api/drafts/", {"key": table.url, "text": "UnpostedProse"})
    gm.api.put("/api/drafts/", {"key": table.url, "text": "GmDraft"})
    everything = "{{name}} {{prose}} {{rolls}} {{status}} {{hp}} {{max hp}} {{ip}} {{conditions}} {{cooldown}}"
    table.ash.api.put("/api/me/post-templates/", {"text": everything})
    gm.api.put("/api/me/post-templates/", {"text": f"GmTemplate {everything}"})
    gm.step("post", actor=boss_id, text="It roars.")
    table.ash.step("post", text="I stand my ground.")
    gm.step("clock", name="SecretClock", size=9, by=1, secret=True)
    summons = [{"do": "summon", "sheet": foe("UnfiredSummons")}]
    gm.step("trigger", name="UnfiredTrigger", when={"type": "clock", "name": "SecretClock"}, steps=summons)
    set_up = gm.ok("post", "set-ups/", {"name": "PrivateSetUp"})
    edit = gm.browser.post(f"{table.url}who/{boss_id}/edit/")["Location"].split("/")[2]
    card = gm.ok("post", "cards/", {})
    rehearsal = gm.ok("post", "rehearsals/", {"fights": 25})
    for_gm, table.for_moderators = plant_secrets(table)
    run_tasks()
    sweep(table.id)
    enemy, draft = (
        EnemyFactory(owner=gm.user, data=foe("PrivateEnemy")),
        BookFactory(owner=table.bea.user, data=hero("PrivateDraft")),
    )
    nothing = dict.fromkeys(["invite", "ticket", "roll_id", "report_id", "token_id", "precedent_id", "key"], ("1",))
    values = nothing | {
        "encounter_id": [table.id],
        "combatant": [table.ash.id, table.bea.id, boss_id, lurker],
        "post_id": Post.objects.order_by("seq").values_list("id", flat=True)[5:],
        "seq": Step.objects.exclude(text="").values_list("seq", flat=True),
        "card_id": [card["id"]],
        "rehearsal_id": [rehearsal["id"]],
        "draft_id": [enemy.id, draft.id, edit],
        "set_up_id": [set_up["id"]],
        "book_id": [draft.id, table.bea.book.id],
        "enemy_id": [enemy.id],
        "number": ["1"],
        **dict.fromkeys(["house_id", "house_draft_id", "site_invitation_id"], ("1",)),
        "name": ["keeper"],
        "ruleset": ["command-1.4"],
        "topic": ["dice"],
        "other": ["command-1.0"],
    }
    markers = [
        *(
            "7919",
            "6121",
            "Weak to Gravity",
            "EnemyNotes",
            "UnusedCommand",
            "HiddenName",
            "HiddenReason",
            "HiddenProse",
        ),
        *("GmDraft", "GmTemplate"),
        *("SecretClock", "UnfiredTrigger", "UnfiredSummons", "PrivateSetUp"),
        *("SecretRoll", "FirstWhisper", "EditedWhisper", "UndoneWhisper", "GmNotes", "PrivateEnemy", table.invite),
    ]
    return values, [*markers, *for_gm], lurker


def found(markers, text):
    return {marker for marker in markers if re.search(rf"(?<![\w.]){re.escape(marker)}(?!\w)", text)}
