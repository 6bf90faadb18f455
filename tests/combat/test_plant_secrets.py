"""Markers are planted in every kind of secret, and then every route is asked in every role."""

import re
from urllib.parse import quote

import pytest
from django.db import transaction

from combat.automation.jobs import sweep
from combat.models import Post, Step
from tests.characters.factories import BookFactory, EnemyFactory
from tests.combat.tables import FLARE, foe, hero
from tests.community.scenes import plant_secrets
from tests.factories import ModeratorFactory
from tests.routes import addresses

QUERIES = [
    "",
    "?secrets=1&as=json&view=keeper",
    "?as=html&show=story",
    "?as=bbcode&show=rolls&after=0",
    "?as=markdown&view=&prose=true",
]
# In lower case, since a page repeats what was searched for.
SEARCHES = ["?q=hiddenprose", "?q=editedwhisper", "?q=undonewhisper", "?character=hidden", "?since=2000-01-01"]
# What a player might send to learn something from the refusal.
PROBES = [
    {"do": "strike"},
    {"do": "command", "name": "Unknown"},
    {"do": "adjust", "hp": 99_999, "reason": "Probe"},
    {"do": "provision", "name": "megalixir", "dice": [1]},
]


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


def crawl(table, browser, values, lurker):
    """Address -> all that came back. Whatever a request changes is rolled back."""
    session = browser.cookies.copy()
    actors = [f"?as={id}&actor={id}&who={id}" for id in values["combatant"]]
    for address in addresses(values):
        about_it = table.id in address
        answers = [browser.get(address + query) for query in (QUERIES + actors if about_it else QUERIES[:2])]
        answers += [browser.get(address + query) for query in SEARCHES if address.endswith("/search/")]
        answers.append(browser.get(address, headers={"HX-Request": "true"}))
        probes = [
            probe | {"actor": actor, "targets": [target]}
            for probe in PROBES
            for actor in values["combatant"][::2]
            for target in values["combatant"][2:]
        ]
        for body in probes if address.endswith("/steps/") else [{}]:
            with transaction.atomic():
                answers.append(browser.post(address, body, content_type="application/json"))
                transaction.set_rollback(True)
            browser.cookies = session.copy()
        text = "".join(answer.getvalue().decode(errors="replace") for answer in answers)
        # A page may repeat its own address, which the asker already knows.
        yield address, text.replace(address, "").replace(quote(address), "").replace(f"who={lurker}", "")


def found(markers, text):
    return {marker for marker in markers if re.search(rf"(?<![\w.]){re.escape(marker)}(?!\w)", text)}


def test_the_gm_finds_every_marker(table, planted):
    """Or the search below would prove nothing."""
    values, markers, lurker = planted
    text = "".join(text for _, text in crawl(table, table.gm.browser, values, lurker))
    assert found([*markers, lurker], text) == {*markers, lurker}
    assert not found(["PlannedProse", "UnpostedProse", "PrivateDraft"], text)


@pytest.mark.parametrize("role", ["player", "spectator", "moderator", "visitor", "stranger"])
def test_nobody_else_finds_one(table, planted, client_for, role):
    values, markers, lurker = planted
    if role == "stranger":
        table.gm.ok("patch", "", {"public": False})
        table.gm.api.delete(f"/api/directory/{table.id}/")
    user = {"player": table.ash.user, "moderator": ModeratorFactory(), "visitor": None}.get(
        role, table.person("crow").user
    )
    markers = [*markers, lurker, "PlannedProse", "UnpostedProse", "PrivateDraft"]
    markers += [] if role == "moderator" else table.for_moderators
    markers += ["The Ford"] if role == "stranger" else []
    leaks = {
        address: seen
        for address, text in crawl(table, client_for(user), values, lurker)
        if (seen := found(markers, text))
    }
    assert leaks == {}
