"""People at their encounter pages, who poll, refresh and take turns as the page's script would have them do."""

import html
import http.client
import json
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.arena import PARTY
from tests.benchmarks.load import POLL_SECONDS
from tests.benchmarks.visitor import story

FOES = {"The Last Tuesday": 1, "Hollow Duellist": 1, "Bramble Hound": 2}
TURN = (["settle"], ["command", "strike"], ["raid", "guard"])
LIVE = {"HX-Request": "true"}
STALE = 409


class Player:
    """`times` gathers each kind of request's milliseconds."""

    def __init__(self, visitor, encounter, is_gm):
        self.visitor, self.is_gm = visitor, is_gm
        self.address, self.api = f"/e/{encounter}/", f"/api/encounters/{encounter}/"
        self.times, self.errors = defaultdict(list), []
        self.page, self.to_do = "", list(TURN)

    def see(self, kind, answer):
        self.times[kind].append(answer.took)
        self.page = html.unescape(answer.body.decode())

    def find(self, pattern):
        return (found := re.search(pattern, self.page)) and found[1]

    def look(self):
        if not self.page:
            return self.see("page", self.visitor.get(self.address))
        poll = self.visitor.send("GET", self.find(r'data-poll="([^"]+)"'), expect=(204, 205))
        self.times["poll"].append(poll.took)
        if poll.status == 205:
            self.see("page", self.visitor.send("GET", self.address, headers=LIVE))
        return None

    def choose(self, actor):
        offers = self.visitor.call("GET", f"{self.api}options/?actor={actor}").data["results"]
        steps = [offer["step"] for offer in offers if not offer["reason"]]
        while self.to_do:
            if step := next((step for kind in self.to_do.pop(0) for step in steps if step["do"] == kind), None):
                return step
        return {"do": "end_turn", "actor": actor}

    def heal(self):
        """So that the fight goes on."""
        for one in self.visitor.call("GET", self.api).data["combatants"]:
            if one["pools"]["hp"] < (most := one["maximums"]["hp"]) / 2:
                step = {"do": "adjust", "targets": [one["id"]], "hp": most, "reason": "A second wind"}
                self.visitor.call("POST", self.api + "steps/", step)

    def act(self):
        """One step, if it is their turn."""
        if "● Your turn" not in self.page or not (actor := self.find(r'"do":"end_turn","actor":"(\w+)"')):
            return
        step = self.choose(actor)
        ends = step["do"] == "end_turn"
        form = {name: self.find(rf'name="{name}" value="(\w+)"') for name in ("since", "nonce")}
        form |= {"step": f"option {json.dumps(step)}", "text": story() if ends else ""}
        answer = self.visitor.submit(self.address, form, (200, STALE), LIVE)
        self.see("stale" if answer.status == STALE else "turn" if ends else "step", answer)
        if answer.status != STALE and ends:
            self.to_do = list(TURN)
            if self.is_gm:
                self.heal()

    def play(self, seconds, pause):
        """`pause` is the average seconds that they take over a step."""
        time.sleep(random.uniform(0, POLL_SECONDS))
        for _ in range(seconds // POLL_SECONDS):
            began = time.monotonic()
            try:
                self.look()
                if random.random() < POLL_SECONDS / pause:
                    self.act()
            except (AssertionError, OSError, http.client.HTTPException) as error:
                self.errors.append(error)
                self.visitor.link.close()
            time.sleep(max(0, began + POLL_SECONDS - time.monotonic()))


def seat_table(moderator, gm, *party):
    """Four example characters against a boss and three others, all through the API. Returns its five players."""
    sheets = gm.call("GET", "/api/rulesets/command-1.4/sheets/").data
    sheets = {sheet["name"]: sheet for sheet in sheets["books"] + sheets["enemies"]}
    made = gm.call("POST", "/api/encounters/", {"title": "A busy evening", "ruleset": "command-1.4"}).data
    api = f"/api/encounters/{made['id']}/"
    for visitor, name in zip(party, PARTY, strict=True):
        book = visitor.call("POST", "/api/books/", {"ruleset": "command-1.4", "sheet": sheets[name]}).data["id"]
        revision = visitor.call("POST", f"/api/books/{book}/submit/").data["revision"]
        moderator.call("POST", f"/api/books/{book}/approve/", {"revision": revision})
        visitor.call("POST", api + "combatants/", {"book": book, "invite": made["invite"]})
    for name, count in FOES.items():
        gm.call("POST", api + "combatants/", {"sheet": sheets[name], "count": count})
    gm.call("POST", api + "steps/", {"do": "start_fight"})
    return [Player(visitor, made["id"], visitor is gm) for visitor in (gm, *party)]


def play_together(players, seconds, pause):
    """All their times by kind, and their errors."""
    times, errors = defaultdict(list), []
    for player in players:
        player.times, player.errors = times, errors
    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(lambda player: player.play(seconds, pause), players))
    return times, errors
