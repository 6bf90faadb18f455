"""Sheets for the tests, and a browser's way with forms."""

from io import BytesIO

from bs4 import BeautifulSoup
from PIL import Image

FLARE = {
    "name": "Flare",
    "flavour": "A wick catches.",
    "stat": "mag",
    "element": "fire",
    "properties": [{"type": "damaging"}] * 3,
}
MEND = {"name": "Mend", "stat": "mag", "properties": [{"type": "healing"}] * 3}
PIP = {
    "name": "Pip",
    "tier": "novice",
    "stats": {"str": 4, "mag": 12, "def": 8, "agl": 10},
    "commands": [FLARE, MEND],
    "deck": ["Flare"],
}
OVERSPENT = PIP | {"commands": [FLARE | {"properties": [{"type": "damaging"}] * 9}]}
ORC = {"name": "Orc", "hp": 30, "stats": {"str": 10, "mag": 6, "def": 8, "agl": 6}}
HOSTILE = "[/b]@everyone<script>"


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(response):
    return " ".join(soup(response).get_text(" ").split())


def save(api, book, sheet):
    assert api.put(f"/api/books/{book.id}/", {"sheet": sheet}).status_code == 200


class Tab:
    """A tab open on the builder. It posts what a browser would."""

    def __init__(self, client, draft, page="", opened=""):
        self.client, self.draft = client, draft
        self.load(client.get(f"{draft.get_absolute_url()}build/", {"page": page, "open": opened}))

    @classmethod
    def on(cls, client, response):
        tab = cls.__new__(cls)
        tab.client = client
        tab.load(response)
        return tab

    def load(self, response):
        self.response, self.page = response, soup(response)
        self.form = form = self.page.find(id="builder")
        self.values = {}
        for control in form.select("input, select, textarea"):
            if control.get("type") in ("radio", "checkbox") and not control.has_attr("checked"):
                continue
            chosen = control.select_one("option[selected]") or control.select_one("option") or control
            value = control.text.removeprefix("\n") if control.name == "textarea" else chosen["value"]
            self.values.setdefault(control["name"], []).append(value)

    def button(self, label):
        return next(one["value"] for one in self.form.select("button") if label in one.get_text())

    def send(self, button, typed=None):
        """With scripts off, and without looking at the answer."""
        return self.client.post(self.form["action"], self.values | (typed or {}) | {"_do": button}, follow=True)

    def press(self, button, typed=None):
        self.load(self.send(button, typed))
        return self.response

    def type(self, typed):
        """The live check."""
        self.values |= typed
        response = self.client.post(self.form["action"], self.values, headers={"HX-Request": "true"})
        self.values |= {one["name"]: one["value"] for one in soup(response).select("input[name^=_]:not([name=_ticks])")}
        return response

    @property
    def sheet(self):
        self.draft.refresh_from_db()
        return self.draft.parsed


def picture(size=(900, 1200), form="JPEG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, form, **options)
    return file.getvalue()
