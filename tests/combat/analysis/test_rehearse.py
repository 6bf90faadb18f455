import json

import pytest
from django_tasks_db.models import DBTaskResult

from combat.analysis import rehearsals, tasks
from combat.analysis.models import Rehearsal
from tests.characters.factories import BookFactory, EnemyFactory
from tests.combat.tables import foe, hero, soup_of, text_of

HOUND = "command-1.4~bramble-hound"


@pytest.fixture
def short_spells(monkeypatch):
    """It saves after each fight, and gives way after three."""
    monkeypatch.setattr(tasks, "SECONDS_A_SAVE", 0)


def start(table, **brief):
    return table.gm.ok("post", "rehearsals/", {"fights": 25, **brief})["id"]


def read(table, id):
    return table.gm.ok("get", f"rehearsals/{id}/")


def refusal(table, **brief):
    answer = table.gm.send("post", "rehearsals/", brief)
    assert answer.status_code == 400
    return answer.json()["problems"][0]["message"]


def test_the_fight_as_it_stands_is_played_in_the_background_and_left_alone(table, run_tasks):
    table.gm.step("adjust", table.orc, table.imp, hp=1, reason="A rockfall")
    before = table.gm.sees(), table.gm.log()
    id = start(table)
    assert read(table, id)["status"] == "waiting"
    assert DBTaskResult.objects.get(task_path__endswith="rehearse").queue_name == "rehearsals"
    run_tasks()
    assert (read(table, id)["status"], read(table, id)["findings"]["wins"]) == ("done", 25)
    assert (table.gm.sees(), table.gm.log()) == before


def test_the_gm_picks_a_line_up(table, run_tasks):
    own = BookFactory(owner=table.gm.user, data=hero("Cy"), approved=True)
    offered = [each["id"] for each in table.gm.ok("get", "rehearsal-candidates/")["party"]]
    assert offered[:4] == [table.ash.id, table.bea.id, own.id, "example~tamsin-tallow"]
    id = start(table, party=offered[1:4], enemies=[{"enemy": HOUND, "count": 3}, {"enemy": table.orc}])
    run_tasks()
    assert read(table, id)["title"] == "Bea, Cy and Tamsin Tallow against Bramble Hound × 3 and Orc"
    assert [each["name"] for each in read(table, id)["findings"]["characters"]] == ["Bea", "Cy", "Tamsin Tallow"]


def test_aimhack_is_rehearsed_too(set_table, run_tasks):
    table = set_table("aimhack")
    id = start(table, party=["example~magpie-nine"], enemies=[{"enemy": "aimhack~ditch-newt"}])
    run_tasks()
    assert "Stamina spent" in table.gm.page(f"rehearse/{id}/")


def test_a_seed_repeats_however_the_work_is_cut_up(table, run_tasks, monkeypatch):
    first = start(table)
    run_tasks()
    monkeypatch.setattr(tasks, "SECONDS_A_SAVE", 0)
    again = start(table, seed=read(table, first)["brief"]["seed"])
    run_tasks()
    assert read(table, again)["findings"] == read(table, first)["findings"]


def test_early_results_show_and_outlive_a_cancel(table, run_tasks, short_spells):
    id = start(table)
    tasks.rehearse.call(id)
    assert "Early results, from 3 of 25 fights" in table.gm.page(f"rehearse/{id}/")
    table.gm.ok("post", f"rehearsals/{id}/cancel/")
    run_tasks()
    assert (read(table, id)["status"], read(table, id)["findings"]["fights"]) == ("cancelled", 3)


def test_it_plays_on_until_another_task_waits(table, short_spells):
    id = start(table)
    DBTaskResult.objects.all().delete()
    tasks.rehearse.call(id)
    assert (read(table, id)["status"], DBTaskResult.objects.count()) == ("done", 0)


def test_two_rehearsals_take_turns(table, run_tasks, short_spells, settings):
    settings.REHEARSAL_CORES = 1
    ids = [start(table, fights=26), start(table, fights=26)]
    run_tasks()
    assert [task.args_kwargs["args"][0] for task in DBTaskResult.objects.order_by("started_at")] == ids * 9


def test_a_rehearsal_that_runs_out_of_time_says_so(table, run_tasks, short_spells, monkeypatch):
    monkeypatch.setattr(tasks, "MOST_SECONDS", 0)
    id = start(table)
    run_tasks()
    assert "ran out of time after 1 of its 25 fights" in text_of(table.gm.soup(f"rehearse/{id}/"))


def test_a_fault_ends_it_and_is_not_hidden(table, monkeypatch):
    id = start(table)
    monkeypatch.setattr(tasks.Run, "play_next", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tasks.rehearse.call(id)
    assert "A fault in the site" in table.gm.page(f"rehearse/{id}/")


def test_one_person_has_three_under_way_at_most(table):
    ids = [start(table) for _ in range(3)]
    assert "3 rehearsals under way" in refusal(table)
    table.gm.browser.post(f"{table.url}rehearse/{ids[0]}/")
    assert start(table)


def test_only_the_latest_are_kept(table, run_tasks, monkeypatch):
    monkeypatch.setattr(rehearsals, "MOST_KEPT", 1)
    table.gm.ok("post", f"rehearsals/{start(table)}/cancel/")
    assert [start(table)] == [each.id for each in Rehearsal.objects.all()]


def test_rehearsals_are_for_that_encounters_gms(table):
    id, stranger = start(table), table.person("cedar")
    for person, status in ((table.ash, 403), (stranger, 404)):
        for method, path in (("get", ""), ("post", ""), ("get", f"{id}/"), ("post", f"{id}/cancel/")):
            assert person.send(method, f"rehearsals/{path}").status_code == status
        assert person.browser.get(f"{table.url}rehearse/{id}/").status_code == status
    own = stranger.api.post("/api/encounters/", {"title": "Elsewhere", "ruleset": "aimhack"}).json()["id"]
    assert stranger.api.post(f"/api/encounters/{own}/rehearsals/{id}/cancel/").status_code == 404
    assert read(table, id)["status"] == "waiting"


def test_what_cannot_be_picked(table):
    party, private = [table.ash.id], EnemyFactory(owner=table.ash.user).id
    unready = EnemyFactory(owner=table.gm.user, data=foe("Wisp", hp=0)).id
    assert "Pick the party" in refusal(table, party=[table.ash.book.id], enemies=[{"enemy": HOUND}])
    assert "Pick the enemies" in refusal(table, party=party, enemies=[{"enemy": private}])
    assert "Wisp is not ready" in refusal(table, party=party, enemies=[{"enemy": unready}])
    assert "at most 100" in refusal(table, party=party, enemies=[{"enemy": HOUND, "count": 100}])
    assert "at least one enemy" in refusal(table, party=party)
    assert "0.95" in refusal(table, chance=75)


def test_duality_has_nothing_to_rehearse(set_table):
    assert "has no turns" in refusal(set_table("duality"))


def test_the_form_starts_one_and_offers_it_again(table, run_tasks):
    typed = {"lineup": "picked", "party": table.ash.id, f"count.{HOUND}": " 1 ", "chance": "60%", "seed": "1,234"}
    address = table.gm.browser.post(f"{table.url}rehearse/", typed).url
    run_tasks()
    assert "Enemy HP for a 60% chance" in table.gm.browser.get(address).text
    again = table.gm.soup(f"rehearse/?like={Rehearsal.objects.get().id}")
    boxes = [again.find("input", attrs={"name": name}) for name in (f"count.{HOUND}", "seed", "chance")]
    assert [box["value"] for box in boxes] == ["1", "1234", "60"]


def test_a_refused_form_keeps_what_was_typed(table):
    answer = table.gm.browser.post(f"{table.url}rehearse/", {"party": table.bea.id, f"count.{HOUND}": "lots"})
    assert answer.status_code == 400
    page = soup_of(answer.text)
    assert "How many enemies" in text_of(page.select_one("main [role=alert]"))
    assert page.find("input", attrs={"name": f"count.{HOUND}"})["value"] == "lots"
    assert [box["value"] for box in page.select("[name=party][checked]")] == [table.bea.id]


@pytest.fixture
def endless_fights(monkeypatch):
    """Each step takes all of a spell."""
    monkeypatch.setattr(tasks, "SECONDS_TO_PAUSE", 0)


def test_a_long_fight_gives_way_to_others_and_can_be_cancelled(table, endless_fights, run_tasks):
    id = start(table)
    DBTaskResult.objects.all().delete()
    tasks.rehearse.call(id)
    assert "Playing the first fight" in table.gm.page(f"rehearse/{id}/")
    assert DBTaskResult.objects.get().task_path.endswith("rehearse")
    table.gm.ok("post", f"rehearsals/{id}/cancel/")
    run_tasks()
    assert (read(table, id)["status"], read(table, id)["findings"]) == ("cancelled", None)


def test_time_runs_out_in_the_middle_of_a_fight(table, endless_fights, run_tasks, monkeypatch):
    monkeypatch.setattr(tasks, "MOST_SECONDS", 0)
    id = start(table)
    run_tasks()
    assert "ran out of time before its first fight ended" in text_of(table.gm.soup(f"rehearse/{id}/"))


@pytest.mark.parametrize("order", ["sides", "fixed"])
@pytest.mark.parametrize("sides", [("foes", "heroes", "foes"), ("heroes", "foes", "heroes")])
def test_whoever_would_open_the_real_fight_opens_its_rehearsal(set_table, order, sides):
    table = set_table(order=order)
    ids = [table.add(foe(f"Number {place}"), side) for place, side in enumerate(sides)]
    ticked = table.gm.soup("rehearse/").select_one("[name=first]").has_attr("checked")
    id = start(table)
    stage = json.loads(Rehearsal.objects.get().stage)
    table.gm.step("start_fight")
    assert ids[0] in table.gm.sees()["waiting_on"]
    assert (stage["first"], list(json.loads(stage["state"])["combatants"])) == (sides[0], ids)
    assert ticked == (read(table, id)["brief"]["first"] == "enemies") == (sides[0] == "foes")
