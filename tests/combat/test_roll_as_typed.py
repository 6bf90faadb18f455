"""Free rolls are read the same way in an encounter and outside one."""


def test_in_an_encounter_the_words_are_the_label(table):
    assert table.ash.step("free_roll", notation="/roll 1d20+5 to hit", dice=[12])["outcome"] == {"total": 17}
    assert "Ash rolls 1d20+5 to hit: 17." in table.bea.page()


def test_in_an_encounter_a_roll_needs_dice(table):
    assert "at least one die" in table.ash.refused("free_roll", notation="7")


def test_outside_an_encounter_the_words_are_the_label(table):
    made = table.ash.api.post("/api/rolls/", {"notation": "４ｄ６dl1 to hit"}).json()
    assert (made["roll"]["notation"], made["roll"]["label"]) == ("4d6kh3", "to hit")
    assert "4d6kh3</b> to hit" in table.ash.browser.get("/rolls/").text
