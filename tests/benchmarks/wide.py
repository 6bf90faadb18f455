"""Every route on a full site, slowest first: `uv run python -m tests.benchmarks.wide`."""

import argparse
import ast
import json
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

from bs4 import BeautifulSoup

from tests.benchmarks.arena import in_shell, new_site
from tests.benchmarks.community import time_community
from tests.benchmarks.forum import DATABASE_OPTIONS, THREAD
from tests.benchmarks.spirit import running_spirit
from tests.benchmarks.visitor import Visitor, median, story
from tests.routes import PARAMETER

TIMES = 7
# They are as long as the log, or are pictures.
EXEMPT = ("/export/", "/data/", ".png")
ANY = range(200, 500)


class Timings(defaultdict):
    """Spirit's page is timed between our requests, so that both meet the same machine."""

    def __init__(self, spirit):
        super().__init__(list)
        self.spirit, self.peer = spirit, []

    def note(self, name, answer):
        self[name].append(answer.took)
        if len(self[name]) == TIMES:
            self.peer.append(self.spirit.get(THREAD).took)
        return answer


def time_reads(routes, people, values, label, timings):
    """A route is timed for each person whom it answers. Routes that only take writes are in `time_writes`."""
    for route in routes:
        names = PARAMETER.findall(route)
        if ("encounter_id" in names) != bool(label) or not values.keys() >= set(names):
            continue
        address = PARAMETER.sub("{}", route).format(*(values[name] for name in names))
        for role, person in people.items():
            for _ in range(1 if any(part in route for part in EXEMPT) else TIMES):
                answer = person.send("GET", address + values.get(route, ""), expect=ANY)
                if answer.status == 200:
                    timings.note(f"GET {route} ({role}{label})", answer)


def time_fight(people, id, label, timings):
    gm, api, page = people["GM"], f"/api/encounters/{id}/", f"/e/{id}/"

    def write(method, path, data, name=""):
        return timings.note(f"{method} {name or path} (GM{label})", gm.call(method, api + path, data)).data

    for _ in range(TIMES):
        actor = gm.call("GET", api).data["waiting_on"][0]
        ended = write("POST", "steps/", {"do": "end_turn", "actor": actor, "text": story()}, "a turn's end")
        for role, person in people.items():
            timings.note(f"GET the encounter page after a step ({role}{label})", person.get(page))
        write("PUT", f"steps/{ended['seq']}/prose/", {"text": story()}, "edited prose")
        write("POST", "steps/", {"do": "undo"}, "an undo")
        write("PATCH", "", {"notes": story()}, "notes")
        write("PUT", "deadline/", {"hours": 48})
        write("POST", "grid/", {"steps": [{"do": "adjust", "targets": [actor], "change": "+1"}]})
        write("POST", "set-ups/", {"name": "Again"})
        write("PUT", f"combatants/{actor}/orders/", {"orders": [{"do": "guard"}]}, "standing orders")
        write("PUT", f"combatants/{actor}/stand-in/", {"user": ""}, "a stand-in")
        card = write("POST", "cards/", {})
        timings.note(f"GET /card/<id>.png, first drawing (anyone{label})", gm.get(f"/card/{card['id']}.png"))
    rehearsal = write("POST", "rehearsals/", {"fights": 25})
    gm.call("POST", f"{api}rehearsals/{rehearsal['id']}/cancel/", expect=ANY)
    return {"post_id": ended["post"], "seq": ended["seq"], "rehearsal_id": rehearsal["id"]}


def time_searches(people, timings):
    for query in ("q=lantern", "q=nowhere", "q=%22quiet+rain+bridge%22", "character=a", "since=2000-01-01"):
        for (role, person), path in product(people.items(), ("/search/", "/api/search/")):
            for _ in range(TIMES):
                timings.note(f"GET {path}?{query} ({role})", person.get(f"{path}?{query}"))


def time_books(people, made, timings):
    gm, player, api = people["GM"], people["player"], f"/api/books/{made['book']}/"
    builder = f"/books/{made['book']}/build/"

    def write(person, method, path, data, name):
        return timings.note(f"{method} {name}", person.call(method, path, data)).data

    for number in range(TIMES):
        sheet = made["sheet"] | {"posts": 501 + number}
        body = {"ruleset": "command-1.4", "sheet": sheet}
        write(player, "POST", "/api/books/check/", body, "a check of the veteran's book")
        moves = ["dummy-strike-self", {"do": "end_turn"}] * 2
        write(player, "POST", "/api/books/try/", body | {"moves": moves}, "a try-out of the veteran's book")
        write(player, "POST", "/api/books/ideas/", body | {"q": "when I am healed"}, "a search of the ideas")
        words = {"ruleset": body["ruleset"], "text": "Deals HR+2 Fire damage to all enemies. CP: 3 | Stat: MAG"}
        write(player, "POST", "/api/commands/read/", words, "a command read from its words")
        write(player, "POST", "/api/books/", body, "a new veteran's book")
        write(player, "PUT", api, {"sheet": sheet}, "the veteran's draft")
        revision = write(player, "POST", api + "submit/", {}, "a submission")["revision"]
        timings.note("GET the veteran's review page", gm.get(f"/books/{made['book']}/review/{revision}/"))
        write(gm, "POST", api + "approve/", {"revision": revision}, "an approval")
        opened = write(gm, "POST", "/api/encounters/", {"title": "Another"}, "a new encounter")
        joining = f"/api/encounters/{opened['id']}/combatants/"
        write(player, "POST", joining, {"book": made["book"], "invite": opened["invite"]}, "joining with it")
        write(gm, "POST", joining, {"enemy": made["enemy"], "count": 4}, "four enemies")
        write(player, "POST", "/api/rolls/", {"notation": "100d1000"}, "a free roll of 100 dice")
        for page in ("", "advancements", "commands", "style", "deck", "finish"):
            timings.note(f"GET the builder's {page or 'first'} page", player.get(f"{builder}?page={page}"))
        form = BeautifulSoup(player.get(f"{builder}?page=commands").body, "html.parser").select_one("#builder")
        typed = {box["name"]: box.get("value", "") for box in form.select("input[type=hidden][name], input[type=text]")}
        live = player.submit(form["action"], typed, expect=(200,), headers={"HX-Request": "true"})
        timings.note("POST the builder's live check", live)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="1 is the full site")
    parser.add_argument("--rows", type=int, default=25)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, new_site(Path(scratch)) as site:
        made = in_shell(site, "tests.benchmarks.crowd", f"fill({asked.scale})")
        routes = json.loads(site.python("import json, tests.routes; print(json.dumps(list(tests.routes.routes())))"))
        counts = "print([model.objects.count() for model in (User, Book, Encounter, Step)])"
        print("{:,} users, {:,} books, {:,} encounters, {:,} steps".format(*ast.literal_eval(site.python(counts))))
        print(f"{(site.data / 'turnpost.sqlite3').stat().st_size / 1e6:.0f} MB")
        with running_spirit(Path(scratch), site.python(DATABASE_OPTIONS)) as spirit:
            site.start()
            people = {"GM": Visitor(site.port, *made["gm"]), "player": Visitor(site.port, *made["player"])}
            timings = Timings(spirit)
            values = {"book_id": made["book"], "draft_id": made["book"], "enemy_id": made["enemy"], "number": 1}
            values |= {"ruleset": "command-1.4", "topic": "conditions"} | made["house"]
            for label, (id, combatant) in made["encounters"].items():
                values |= time_fight(people, id, f", {label}", timings) | {"encounter_id": id, "combatant": combatant}
                values["/api/encounters/<slug:encounter_id>/options/"] = f"?actor={combatant}"
                time_reads(routes, people, values, f", {label}", timings)
            time_reads(routes, people, values, "", timings)
            time_searches(people, timings)
            time_books(people, made, timings)
            time_community(people, made, timings)
    peer = median(timings.peer)
    rows = sorted(((median(times), times[0], name) for name, times in timings.items()), reverse=True)
    bound = [row for row in rows if not any(part in row[2] for part in EXEMPT)]
    slower = sum(took > peer for took, _, _ in bound)
    print(f"Spirit's thread page: {peer:.1f} ms. Of {len(bound)} requests, {slower} are slower at the median.")
    print(f"The middle one takes {median([took for took, _, _ in bound]):.1f} ms.\n")
    print("| Request | Median ms | First time, ms |\n|---|---|---|")
    for took, first, name in [*bound[: asked.rows], *(row for row in rows if row not in bound)]:
        print(f"| {name} | {took:.1f} | {first:.1f} |")


if __name__ == "__main__":
    main()
