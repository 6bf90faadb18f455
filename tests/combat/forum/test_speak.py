import pytest

from tests.combat.forum.cast import exported
from tests.combat.tables import soup_of


def choose(person, name, colour):
    return person.api.put("/api/me/speech-colours/", {"name": name, "colour": colour})


def test_a_character_speaks_in_their_colour_here_and_on_the_forum(table):
    table.ash.browser.post("/settings/speech-colours/", {"name": " ash ", "colour": "Teal"})
    said = table.ash.step("post", text='"Go," she said.')
    table.ash.step("post", text='"Out of character."', talk=True)
    table.ash.ok("put", f"steps/{said['seq']}/prose/", {"text": '"Stay," she said.'})
    assert {each.text for each in table.bea.soup().select(".prose .hue-12")} == {'"Stay,"'}
    assert table.ash.page(f"p/{said['post']}/block/?prose=true").startswith('[color=#008080]"Stay,"[/color] she')
    assert "hue-12" in table.ash.browser.post("/preview/", {"text": '"Hm."', "name": "Ash"}).text


def test_a_colour_is_checked_and_can_be_taken_away(table):
    assert "is not a colour" in choose(table.ash, "Ash", "#12").text
    assert choose(table.ash, "Ash", "F00").json()["results"] == [{"name": "Ash", "colour": "#ff0000"}]
    assert choose(table.ash, "ASH", "").json()["results"] == []


@pytest.mark.parametrize("secrets", ["false", "true"])
def test_the_gm_speaks_as_someone_off_the_board_and_a_transcript_keeps_it(table, secrets):
    choose(table.gm, "Old Marta", "red")
    table.gm.step("post", speaker=" Old  Marta", text='"No swords."')
    assert "Only the GM" in table.ash.refused("post", speaker="Old Marta", text="Free ale!")
    filed = exported(table.gm, "json", secrets=secrets)
    made = table.gm.api.post("/api/transcripts/", filed, content_type="application/json").json()
    for log in (table.bea.log(), table.gm.api.get(f"/api/encounters/{made['id']}/steps/").json()["results"]):
        (step,) = [step for step in log if step["text"]]
        assert (step["name"], soup_of(step["html"]).select_one(".hue-0").text) == ("Old Marta", '"No swords."')
