"""Markers are planted in every kind of secret, and then every route is asked in every role."""

from urllib.parse import quote

import pytest
from django.db import transaction

from tests.combat.planted_secrets import found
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
