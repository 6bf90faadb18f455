from tests.combat.tables import soup_of, text_of


def refused(person, path, typed):
    answer = person.browser.post(person.table.url + path, typed)
    assert answer.status_code == 400
    page = soup_of(answer.text)
    return page, [text_of(alert) for alert in page.select("main [role=alert]")]


def test_a_refused_deadline_says_why_once_and_keeps_every_answer(table):
    typed = {"hours": "9999", "reminder": "2", "skip": ["monday"], "times_gm": "true", "paused_until": "2001-02-03"}
    page, alerts = refused(table.gm, "deadline/", typed)
    assert alerts == ["Allow from 0.01 to 720 hours for a turn."]
    assert [box["value"] for box in page.select("[type=text], [type=date]")] == ["9999", "2", "2001-02-03"]
    assert [box["value"] for box in page.select("[checked]")] == ["monday", "true"]


def test_a_refused_plan_keeps_its_prose_as_typed(table):
    page, alerts = refused(table.ash, f"who/{table.ash.id}/plan/", {"step": "none", "text": "  She waits. "})
    assert alerts == ["Choose what to do from the menus."]
    assert page.textarea.string.removeprefix("\n") == "  She waits. "
