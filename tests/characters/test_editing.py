"""An edit in the builder changes nothing else."""

import pytest

from tests.characters.cast import FLARE, MEND, ORC, PIP, Tab, soup, words
from tests.characters.factories import BookFactory, EnemyFactory


@pytest.mark.parametrize(("name", "label"), [("hp", "HP"), ("actions", "Actions a turn"), ("ip", "IP")])
def test_an_emptied_number_is_not_saved_as_its_default(client_for, ana, name, label):
    orc = Tab(client_for(ana), EnemyFactory(owner=ana, data=ORC | {name: 7}), opened="provisions")
    assert f"Not saved. {label} cannot be empty." in words(orc.type({name: ""}))
    assert getattr(orc.sheet, name) == 7


def test_a_number_that_may_be_empty_is_emptied(client_for, ana):
    wolf = Tab(client_for(ana), EnemyFactory(owner=ana, data={"name": "Wolf", "hp": 7}, ruleset="aimhack"))
    wolf.type({"hp": ""})
    assert wolf.sheet.hp is None


def test_a_half_typed_name_takes_no_rule_that_waits_for_another_command(client_for, ana):
    style = {"features": [{"rules": [{"ifs": [{"type": "name", "name": "Fire"}]}]}]}
    commands = Tab(client_for(ana), BookFactory(owner=ana, data=PIP | {"style": style}), "commands", "commands.0")
    for text in ("Fire", "Fire Storm"):
        commands.type({"commands.0.name": text})
    assert (commands.sheet.style.features[0].rules[0].ifs[0].name, commands.sheet.deck) == ("Fire", ("Fire Storm",))


def test_a_name_that_grows_too_long_keeps_what_was_saved_of_it(client_for, ana, pip):
    character = Tab(client_for(ana), pip)
    for text in ("Pippa", "x" * 101):
        character.type({"name": text})
    assert character.sheet.name == "Pippa"


def test_preview_saves_first(client_for, ana, pip):
    assert soup(Tab(client_for(ana), pip).send("preview", {"name": "Pippa"})).h1.text == "Pippa"


@pytest.fixture
def commented(client_for, ana, mod, waiting):
    verdict = {"verdict": "send_back", "comment:commands.0": "Too hot.", "comment:commands.1": "Of what?"}
    client_for(mod).post(f"/books/{waiting.id}/review/1/", verdict)
    return lambda opened="": Tab(client_for(ana), waiting, "commands", opened)


def leads(tab):
    """The path that each comment links to."""
    links = (comment.a for comment in tab.page.select(".comment"))
    return [link and link["href"].partition("&at=")[2].removesuffix("#here") for link in links]


@pytest.mark.parametrize("on_the_way", ["", "Flare"])
def test_a_comment_keeps_to_a_command_that_is_renamed_changed_and_moved(commented, on_the_way):
    commands = commented("commands.1")
    for typed in ({"commands.1.name": on_the_way}, {"commands.1.name": "Soothe"}, {"commands.1.flavour": "Warm."}):
        commands.type(typed)
    commands.press("remove commands.0")
    assert leads(commented()) == [None, "commands.0"]
    commands.press("undo")
    assert leads(commented()) == ["commands.0", "commands.1"]


def test_a_comment_keeps_to_its_command_through_the_api(api_for, ana, waiting, commented):
    api_for(ana).put(f"/api/books/{waiting.id}/", {"sheet": PIP | {"commands": [MEND, FLARE]}})
    assert leads(commented()) == ["commands.1", "commands.0"]
