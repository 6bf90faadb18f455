"""A fixed cast around one encounter, reached through the real API and pages."""

import pytest
from bs4 import BeautifulSoup

from tests.characters.factories import BookFactory
from tests.factories import EncounterFactory, UserFactory

D10S = dict.fromkeys(["str", "mag", "def", "agl"], 10)
FLARE = {
    "name": "Flare",
    "stat": "mag",
    "element": "fire",
    "properties": [{"type": "damaging"}, {"type": "damaging"}, {"type": "hindering", "condition": "dot"}],
}


def hero(name):
    return {"name": name, "stats": {"str": 10, "mag": 8, "def": 8, "agl": 8}, "commands": [FLARE], "deck": ["Flare"]}


def foe(name, **more):
    return {"name": name, "hp": 30, "stats": D10S, **more}


def soup_of(html):
    return BeautifulSoup(html, "html.parser")


def text_of(html):
    """The words of a page or an element, with white space collapsed as a browser does."""
    return " ".join((soup_of(html) if isinstance(html, str) else html).get_text().split())


def option_button(page, label):
    for button in page.select(".option button[value]"):
        if " ".join(next(button.stripped_strings).split()) == label:
            return button
    raise AssertionError(f"No option is labelled {label!r}.")


class Person:
    """Someone with a token and a browser. `id` is the combatant they play."""

    def __init__(self, table, name):
        self.table = table
        self.user = UserFactory(username=name)
        self.api = table.api_for(self.user)
        self.browser = table.client_for(self.user)
        self.id = None

    def join(self, sheet=None):
        self.book = BookFactory(owner=self.user, data=sheet, ruleset=self.table.ruleset, approved=True)
        self.id = self.ok("post", "combatants/", {"book": self.book.id, "invite": self.table.invite})["id"]

    def send(self, method, path, body=None, **options):
        return getattr(self.api, method)(self.table.path + path, body, **options)

    def ok(self, method, path, body=None, **options):
        answer = self.send(method, path, body, **options)
        assert answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    def body(self, do, targets, fields):
        return {"do": do, "actor": self.id, "targets": targets, **fields}

    def step(self, do, *targets, **fields):
        return self.ok("post", "steps/", self.body(do, targets, fields))

    def refused(self, do, *targets, status=400, **fields):
        answer = self.send("post", "steps/", self.body(do, targets, fields))
        assert answer.status_code == status, answer.content
        return answer.json()["problems"][0]["message"]

    def sees(self):
        return self.ok("get", "")

    def combatant(self, id):
        return next((one for one in self.sees()["combatants"] if one["id"] == id), None)

    def log(self):
        return self.ok("get", "steps/")["results"]

    def page(self, path="", **options):
        answer = self.browser.get(self.table.url + path, **options)
        assert answer.status_code == 200
        return answer.text

    def soup(self, path="", **options):
        return soup_of(self.page(path, **options))

    def form(self, label, path="", **typed):
        """What a browser would send on pressing the option with that label."""
        page = self.soup(path)
        button = option_button(page, label)
        prefix = button["value"].partition(" ")[0] + "."
        fields = page.select(f'[name^="{prefix}"]')
        names = {field["name"].split(".", 2)[2]: field["name"] for field in fields}
        sent = [*page.select("[name=since], [name=nonce]"), *(each for each in fields if each.has_attr("checked"))]
        return (
            {field["name"]: field["value"] for field in sent}
            | {"step": button["value"]}
            | {names.get(name, name): value for name, value in typed.items()}
        )

    def press(self, label, path="", htmx=False, **typed):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.browser.post(self.table.url + path, self.form(label, path, **typed), headers=headers)


class Table:
    def __init__(self, api_for, client_for, ruleset="command-1.4", **settings):
        self.api_for, self.client_for, self.ruleset = api_for, client_for, ruleset
        self.gm = self.person("keeper")
        made = EncounterFactory(gm=self.gm.user, title="The Ford", ruleset=ruleset, settings=settings)
        self.id, self.url, self.invite = made.id, made.get_absolute_url(), made.invite
        self.path = f"/api/encounters/{self.id}/"

    def person(self, name):
        return Person(self, name)

    def add(self, sheet, side="foes", **more):
        return self.gm.ok("post", "combatants/", {"sheet": sheet, "side": side, **more})["id"]


@pytest.fixture
def set_table(api_for, client_for):
    """`set_table(ruleset, **settings)` is an empty encounter with its GM, `table.gm`."""
    return lambda ruleset="command-1.4", **settings: Table(api_for, client_for, ruleset, **settings)


@pytest.fixture
def table(set_table):
    """Ash and Bea, who are up, in a fight with Orc and Imp. Anyone may enter dice."""
    table = set_table(dice="entered")
    table.ash, table.bea = table.person("alder"), table.person("birch")
    table.ash.join(hero("Ash"))
    table.bea.join(hero("Bea"))
    table.orc, table.imp = table.add(foe("Orc")), table.add(foe("Imp"))
    table.gm.step("start_fight")
    return table
