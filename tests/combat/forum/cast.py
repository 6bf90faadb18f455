"""What the bridge's tests do again and again."""

from tests.combat.tables import foe

AWKWARD = "[/b]@everyone<script>"
MARKERS = ("Lurkmarker", "whispermarker", "rollmarker", "notemarker", "7919")


def strike(table, text="Ash swings."):
    """Ash's whole turn against Orc. The receipt is that of the step with the prose."""
    table.ash.step("strike", table.orc, dice=[7, 2])
    return table.ash.step("end_turn", text=text)


def plant_secrets(table):
    table.add(foe("Lurkmarker"), hidden=True)
    table.add(foe("Titan", hp=7919))
    table.gm.step("post", text="whispermarker", to=[table.ash.id])
    table.gm.ok("patch", "", {"notes": "notemarker"})
    return table.gm.step("free_roll", notation="d20", label="rollmarker", secret=True)


def leaks(text):
    """The number is looked for as HP, since ids and stamps hold digits by chance."""
    return [marker for marker in (*MARKERS[:-1], "7919/7919", ":7919,") if marker in text]


def downloaded(response):
    assert response.status_code == 200, response.content
    return b"".join(response.streaming_content).decode()


def exported(person, form, **query):
    return downloaded(person.send("get", "export/", {"as": form, **query}))


def block(person, receipt, flavour="plain"):
    return person.ok("get", f"posts/{receipt['post']}/block/", {"flavour": flavour})["text"]
