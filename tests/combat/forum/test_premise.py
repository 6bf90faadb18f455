from tests.combat.tables import soup_of


def test_the_gm_keeps_it_and_readers_read_it(table):
    typed = {"premise": "The *ford* is [b]held[/b].", "thread": " forum.example.org/t/4 "}
    assert table.ash.browser.post(f"{table.url}premise/", typed).status_code == 403
    table.gm.browser.post(f"{table.url}premise/", typed)
    page = table.ash.soup("premise/")
    assert page.select_one(".prose strong").text == "held" and not page.select("textarea")
    assert page.select_one("a[href='https://forum.example.org/t/4']")
    assert table.gm.ok("patch", "premise/", {"thread": ""})["premise"] == typed["premise"]
    assert table.person("yew").send("get", "premise/").status_code == 404


def test_a_refusal_keeps_what_was_typed(table):
    answer = table.gm.browser.post(f"{table.url}premise/", {"premise": "Long ago.", "thread": "javascript:alert(1)"})
    assert answer.status_code == 400 and "must be a web address" in answer.text
    assert "Long ago." in soup_of(answer.text).select_one("textarea").text
    assert table.gm.send("patch", "premise/", {"premise": "[hide]A trap.[/hide]"}).status_code == 400


def test_a_stale_tab_does_not_wipe_what_another_saved(table):
    base = table.gm.soup("premise/").select_one("[name=base]")["value"]
    table.gm.ok("patch", "premise/", {"premise": "From the phone."})
    table.gm.browser.post(f"{table.url}premise/", {"premise": "From the desk.", "base": base})
    premise = table.gm.ok("get", "premise/")["premise"]
    assert "From the phone." in premise and "From the desk." in premise
