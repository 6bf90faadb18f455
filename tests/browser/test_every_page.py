"""Every page that the URL configuration knows, on a site where everything has a hostile name."""

import html
import itertools
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe

from characters import approval
from characters.models import Precedent
from combat.automation.jobs import sweep
from combat.forum.models import FreeRoll
from combat.models import Post
from tests.benchmarks.house import fill_site
from tests.characters.factories import BookFactory, EnemyFactory
from tests.combat.tables import FLARE, foe, hero
from tests.factories import ModeratorFactory
from tests.routes import addresses

HOSTILE = "[/b]@everyone<script>\"'><x-ray x-ray>"
# A word that cannot wrap, and other scripts.
LONG = f"{HOSTILE} {'W' * 30} 月影 ليلى"
# Each page is seen at both widths and in both themes. Pages take turns at the two ways to pair them.
LOOKS = [[(360, "light"), (1280, "dark")], [(1280, "light"), (360, "dark")]]
BY_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# What these draw differs by who is looking, so they are seen in every role.
BY_ROLE = ("/", "/e/{}/", "/e/{}/table/", "/e/{}/mend/", "/e/{}/join/")
AXE = """(options) => axe.run({...options, resultTypes: ["violations"]})
    .then((found) => found.violations.map((rule) => `${rule.id} at ${rule.nodes[0].html}`))"""
FAULTS = "() => document.documentElement.scrollWidth > innerWidth ? ['It scrolls sideways.'] : []"


def stock_fight(table):
    """Twelve combatants in a fight, with one of everything in the log."""
    gm, ash = table.gm, table.ash
    command = FLARE | {"name": HOSTILE}
    ash.join(hero(LONG) | {"commands": [command], "deck": [HOSTILE]})
    table.boss = table.add(foe(HOSTILE, commands=[command], notes=HOSTILE), side=HOSTILE)
    table.add(foe("Rat", hp=5, reacts=False, actions=1), side=HOSTILE, count=9)
    table.add(foe("Lurker"), hidden=True)
    gm.ok("patch", "", {"title": LONG, "notes": HOSTILE, "public": True})
    gm.step("configure", settings={"order": "free", "dice": "entered"})
    gm.step("objective", objective=HOSTILE)
    gm.step("start_fight")
    gm.step("adjust", ash.id, condition="weaken", turns=2, reason=HOSTILE)
    gm.step("free_roll", notation="2d8kh1", label=HOSTILE)
    gm.step("post", text=HOSTILE, to=[ash.id])
    ash.step("command", table.boss, name=HOSTILE, dice=[6, 5])
    ash.step("guard")
    gm.step("undo")
    said = ash.step("post", text=HOSTILE)
    gm.ok("post", f"steps/{said['seq']}/report/", {"reason": HOSTILE})
    gm.step("settle", actor=table.boss)
    gm.step("command", ash.id, actor=table.boss, name=HOSTILE, dice=[4, 3])
    gm.step("end_turn", actor=table.boss, text=HOSTILE)
    orders = f"combatants/{ash.id}/orders/"
    ash.ok("put", orders, {"orders": ash.ok("get", orders)["sensible"]})
    gm.ok("put", "deadline/", {"hours": 48})


@pytest.fixture
def site(transactional_db, set_table, client_for, run_tasks):
    """Each page's address, with the first of the GM, a player, a moderator and a visitor who can open it."""
    table = set_table()
    table.ash = table.person("alder")
    stock_fight(table)
    gm, ash, moderator = table.gm, table.ash, ModeratorFactory()
    waiting = BookFactory(owner=ash.user, data=hero(HOSTILE))
    approval.submit(waiting, HOSTILE)
    enemy = EnemyFactory(owner=gm.user, data=foe(LONG, notes=HOSTILE), shared=True)
    Precedent.objects.create(title=HOSTILE, text=HOSTILE)
    ash.api.post("/api/rolls/", {"notation": "d20", "label": HOSTILE})
    rehearsal = gm.ok("post", "rehearsals/", {"fights": 25})
    run_tasks()
    sweep(table.id)
    values = dict.fromkeys(
        ["ticket", "report_id", "token_id", "precedent_id", "card_id", "key", "seq", "name", "site_invitation_id"],
        ("1",),
    ) | {
        **{name: [id] for name, id in fill_site(moderator).items()},
        "set_up_id": [gm.ok("post", "set-ups/", {"name": HOSTILE})["id"]],
        "encounter_id": [table.id],
        "invite": [table.invite],
        "combatant": [ash.id, table.boss],
        "post_id": [Post.objects.filter(rolls=True).latest("seq").id],
        "roll_id": [FreeRoll.objects.get().id],
        "rehearsal_id": [rehearsal["id"]],
        "draft_id": [waiting.id, enemy.id],
        "book_id": [waiting.id],
        "enemy_id": [enemy.id],
        "number": ["1"],
        "ruleset": ["command-1.4"],
        "topic": ["dice"],
        "other": ["command-1.0"],
    }
    roles = {user: client_for(user) for user in (gm.user, ash.user, moderator, None)}
    by_role = [address.format(table.id) for address in BY_ROLE]
    pages = [("/no-such-page/", None)]
    for address in dict.fromkeys([*addresses(values), f"{table.url}?as={ash.id}"]):
        if readers := [user for user, client in roles.items() if is_page(client.get(address))]:
            pages += [(address, user) for user in (readers if address in by_role else readers[:1])]
    assert len(pages) > 50
    return pages


def is_page(answer):
    is_html = answer.status_code == 200 and answer["Content-Type"].startswith("text/html")
    return is_html and "Content-Disposition" not in answer and b"<html" in answer.getvalue()


def faults_of(page, looks):
    """All of axe's rules in the first look, and in the second those that a width or a theme can change."""
    page.evaluate("document.querySelectorAll('main details:not([name])').forEach((box) => box.open = true)")
    page.evaluate(Axe().axe_script)
    for (width, theme), options in zip(looks, ({}, {"runOnly": BY_LOOK}), strict=True):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        yield from (f"{width} px, {theme}: {fault}" for fault in page.evaluate(AXE, options) + page.evaluate(FAULTS))


def test_every_page_is_accessible_and_fits_its_window(site, open_page):
    page_of, faults = cache(open_page), {}
    for (address, user), looks in zip(site, itertools.cycle(LOOKS)):
        page_of(user).goto(address)
        if found := list(faults_of(page_of(user), looks)):
            faults[address, str(user)] = found
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())


def test_a_hostile_name_stays_text_on_every_page(site, client_for):
    client_of = cache(client_for)
    pages = {(address, str(user)): client_of(user).get(address).text for address, user in site}
    assert [where for where, page in pages.items() if "<script>" in page or "<x-ray" in page] == []
    assert sum(HOSTILE in html.unescape(page) for page in pages.values()) > 30
