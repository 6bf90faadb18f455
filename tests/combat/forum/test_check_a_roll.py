from tests.combat.forum.cast import plant_secrets, strike


def test_anyone_with_the_link_sees_the_dice_and_nothing_else(table, client):
    page = client.get(f"/r/{strike(table)['post']}/").text
    assert "d10 shows 7" in page and "Entered by hand" in page
    assert not [word for word in (table.id, "The Ford", "Ash swings", "alder", "ends the turn") if word in page]


def test_the_link_says_that_a_roll_was_undone(table, client):
    receipt = table.ash.step("strike", table.orc)
    table.gm.step("undo")
    (roll,) = client.get(f"/api/posts/{receipt['post']}/rolls/").json()["results"]
    assert (roll["source"], roll["undone"]) == ("rolled", True)
    assert "Later undone" in client.get(f"/r/{receipt['post']}/").text


def test_a_secret_roll_has_no_link_even_for_the_gm(table):
    secret = plant_secrets(table)
    assert table.gm.browser.get(f"/r/{secret['post']}/").status_code == 404
    assert "there is nothing to copy for the forum" in table.gm.page(f"p/{secret['post']}/")


def test_prose_alone_is_no_roll(table, client):
    receipt = table.ash.step("post", text="Ash rolls 1d20: 20.")
    assert client.get(f"/r/{receipt['post']}/").status_code == 404
