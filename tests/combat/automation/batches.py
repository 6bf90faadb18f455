"""Sending batches, through the API and from their page."""

from tests.combat.tables import foe


def armies(set_table, size, **more):
    table = set_table()
    for side in ("heroes", "foes"):
        table.add(foe(side.title(), hp=9_999, **more), side=side, count=size)
    table.gm.step("start_fight")
    return table


def play_as_suggested(table):
    return table.gm.ok("post", "batch/", table.gm.ok("get", "batch/"))


def as_drawn(person):
    page = person.soup("batch/")
    chosen = {menu["name"]: (menu.select_one("[selected]") or menu.option)["value"] for menu in page.select("select")}
    hidden = {box["name"]: box["value"] for box in page.select("[name=since], [name=nonce]")}
    return {**chosen, **hidden, "squad": [box["value"] for box in page.select("[name=squad]")]}


def send(table, form):
    return table.gm.browser.post(table.url + "batch/", form)
