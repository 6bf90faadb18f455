"""An encounter's life: opening, joining, the directory, the roster, awards, rehearsals and campaigns."""

import json
import random

from combat.analysis.tasks import rehearse
from combat.models import Encounter
from community.models import LedgerEntry
from tests.benchmarks.prose import new_name, prose
from tests.benchmarks.tour.people import as_file, filled, newcomer


class Opened:
    """A new encounter, which is archived afterwards so that the GM's lists stay as long as they were."""

    def __init__(self, gm):
        self.gm, seen = gm, gm.api("POST", "/api/encounters/", title=new_name(), public=True)
        self.id, self.invite = seen["id"], seen["invite"]
        self.page, self.api = f"/e/{self.id}/", f"/api/encounters/{self.id}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        archive(self.gm, self.page)


def archive(gm, page):
    gm.doing("archive").post(page + "table/", do="archive")


def time_joining(world):
    gm, player, guest, book = world.gm, world.player, newcomer(world), world.values["book_id"]
    archive(gm, gm.post("/new/", title=new_name()).location)
    with Opened(gm) as new:
        guest.api("POST", new.api + "members/", invite=new.invite)
        gm.api("PUT", f"{new.api}members/{guest.name}/", gm=True)
        gm.api("DELETE", f"{new.api}members/{guest.name}/")
        new.invite = gm.api("GET", new.api)["invite"]  # removing someone changes it
        guest.post(f"{new.page}join/{new.invite}/")
        hero = player.doing("a veteran").api("POST", new.api + "combatants/", book=book, invite=new.invite)["id"]
        sheet = player.api("GET", f"/api/books/{book}/")["sheet"]
        player.api("PUT", f"/api/books/{book}/", sheet=sheet | {"bio": {"notes": prose(20)}})
        revision = player.api("POST", f"/api/books/{book}/submit/")["revision"]
        gm.api("POST", f"/api/books/{book}/approve/", revision=revision)
        player.api("POST", f"{new.api}combatants/{hero}/sheet/")
        gm.api("PUT", f"{new.api}combatants/{hero}/player/", user=guest.name)
    with Opened(gm) as new:
        player.api("POST", new.api + "members/", invite=new.invite)
        player.doing("a veteran").post(new.page + "join/", book=book)


def time_the_directory(world):
    gm, guest = world.gm, newcomer(world)
    with Opened(gm) as new:
        page, api = f"/directory/{new.id}/", f"/api/directory/{new.id}/"
        gm.api("PUT", api, recruiting=True, pitch=prose(30))
        gm.post(new.page + "listing/", recruiting="on", pitch=prose(30))
        guest.api("PUT", api + "follow/")
        guest.api("DELETE", api + "follow/")
        guest.post(page + "follow/")
        guest.api("PUT", api + "request/", note=prose(20))
        guest.api("DELETE", api + "request/")
        guest.post(page, note=prose(20))
        gm.post(new.page + "listing/answer/", user=guest.name, accept="")
        (guest := newcomer(world)).api("PUT", api + "request/")
        gm.api("POST", f"{new.api}join-requests/{guest.name}/", accept=True)
        gm.api("DELETE", api)


def time_invitations_and_awards(world):
    gm, player, book = world.gm, world.player, world.values["book_id"]
    player.api("PUT", f"/api/books/{book}/roster/", listed=True)
    player.post(f"/books/{book}/roster/", list="")
    with Opened(gm) as new:
        gm.api("POST", new.api + "invitations/", book=book)
        gm.api("DELETE", f"{new.api}invitations/{book}/")
        gm.post(new.page + "invitations/", book=book)
        player.api("POST", f"{new.api}invitations/{book}/", accept=True)
    with Opened(gm) as new:
        gm.api("POST", new.api + "invitations/", book=book)
        player.post("/roster/invitations/", encounter=new.id, book=book, accept="")
        award = {"to": list(Encounter.objects.get(id=new.id).ledger.players), "posts": 1, "reason": prose(10)}
        gm.api("POST", new.api + "awards/", **award)
        gm.api("POST", f"/api/desk/awards/{LedgerEntry.objects.latest('id').id}/", approve=True)
        gm.post(new.page + "awards/", **award)
        gm.post(f"/desk/awards/{LedgerEntry.objects.latest('id').id}/", approve="")


def time_campaigns(world):
    gm, fight = world.gm, world.fights["8 combatants"]
    sequel = gm.doing("a sequel").api("POST", "/api/encounters/", continues=fight.id, carry=["hp", "ip", "cooldown"])
    archive(gm, f"/e/{sequel['id']}/")
    typed = filled(gm.form(fight.page + "continue/", "[name=title]")) | {"archive": []}
    archive(gm, gm.post(fight.page + "continue/", **typed).location)
    gm.api("PATCH", fight.api + "campaign/", name=new_name())
    gm.post(fight.page + "campaign/", name=new_name())


def cast_duel(world, new):
    """The veteran's combatant, who faces one enemy."""
    world.gm.api("POST", new.api + "combatants/", enemy=world.values["enemy_id"])
    joining = {"book": world.values["book_id"], "invite": new.invite}
    return world.player.doing("a veteran").api("POST", new.api + "combatants/", **joining)["id"]


def time_nudges(world):
    """A player can be nudged only now and then, so each nudge has an encounter of its own."""
    gm = world.gm
    with Opened(gm) as one, Opened(gm) as other:
        heroes = [cast_duel(world, new) for new in (one, other)]
        for new in (one, other):
            gm.doing("start_fight").api("POST", new.api + "steps/", do="start_fight", first="heroes")
        gm.api("POST", one.api + "nudge/", combatant=heroes[0])
        gm.post(other.page + "nudge/", combatant=heroes[1])


def time_rehearsals(world):
    gm = world.gm
    with Opened(gm) as new:
        cast_duel(world, new)
        page = gm.post(new.page + "rehearse/", **filled(gm.form(new.page + "rehearse/", "[name=chance]"))).location
        gm.api("POST", f"{new.api}rehearsals/{page.split('/')[-2]}/cancel/")
        gm.doing("cancel").post(page)
        id = gm.api("POST", new.api + "rehearsals/", fights=25, chance=random.uniform(0.3, 0.7))["id"]
        while not gm.api("GET", f"{new.api}rehearsals/{id}/")["finished"]:
            rehearse.call(id)  # the site's own worker gets only idle time, and this process leaves it little
        gm.get(f"{new.page}rehearse/{id}/")
        gm.api("POST", f"{new.api}rehearsals/{id}/apply/")


def time_transcripts(world):
    gm, fight = world.gm, world.fights["8 combatants"]
    for form in ("bbcode", "html"):
        gm.doing(form).get(f"{fight.page}export/?as={form}")
    transcript = gm.doing("json").get(fight.api + "export/?as=json&secrets=true").body
    copy = gm.send("POST", "/api/transcripts/", transcript, {"Content-Type": "application/json"}, expect=(201,))
    archive(gm, json.loads(copy.body)["url"])
    archive(gm, gm.post("/import/", file=as_file(transcript, "fight.json")).location)
