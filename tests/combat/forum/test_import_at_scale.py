"""Whatever the site exports it imports, a little at a time, and whole or not at all."""

import json
import tracemalloc
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from combat.forum import pictures
from combat.forum.models import Picture
from combat.forum.transcripts import rows, saving, upload
from combat.models import Encounter, JoinedSheet, Post, Step
from core.storage_budget import forget_count
from rules.limits import COMBATANTS, NAME_LENGTH
from tests.combat.forum.cast import exported
from tests.combat.forum.imports import move_to_copy, refusal, send, story
from tests.combat.tables import foe

# One with the secrets and one without, of each ruleset, as Turnpost 1.0 exported them. It is never written again.
RELEASED = ZipFile(Path(__file__).with_name("transcripts-1.0.zip"))


def talk(posts, text="Hm."):
    steps = ({"seq": seq, "text": text} for seq in range(1, posts + 1))
    head = {"turnpost": "transcript", "format": 1, "title": "Talk", "ruleset": "command-1.4"}
    return head | {"posts": [{"steps": [step]} for step in steps]}


def stored():
    return [model.objects.count() for model in (Encounter, JoinedSheet, Post, Step, Picture)]


@pytest.mark.parametrize("name", RELEASED.namelist())
def test_a_transcript_from_the_release_says_what_it_said(table, name):
    def words(file):
        steps = [step for post in json.loads(file)["posts"] for step in post["steps"]]
        # With the secrets, lines are worded afresh from the events.
        return [(s["seq"], s.get("text"), s["record"]["events"] if secrets else s.get("lines")) for s in steps]

    secrets = "secrets" in name
    said = words(file := RELEASED.read(name))
    move_to_copy(table, file)
    assert words(exported(table.gm, "json", secrets=str(secrets).lower()))[: len(said)] == said
    assert table.gm.sees()["archived"] != secrets


@pytest.mark.parametrize("secrets", ["true", "false"])
def test_a_full_board_with_the_longest_names_makes_the_move(table, secrets):
    count = COMBATANTS - len(table.gm.sees()["combatants"])
    for number in range(count // 10):
        table.add(foe(f"{number}".ljust(NAME_LENGTH, "x")), count=10, side="y" * NAME_LENGTH)
    everyone = [one["id"] for one in table.gm.sees()["combatants"]]
    table.gm.ok("post", "steps/", {"do": "adjust", "targets": everyone, "change": "-1", "reason": "Hail"})
    before = story(table.gm if secrets == "true" else table.bea)
    move_to_copy(table, exported(table.gm, "json", secrets=secrets))
    assert story(table.gm)[: len(before)] == before


def test_a_post_may_hold_steps_from_before_the_post_above_it(table):
    file = talk(3)
    first, second, third = (post["steps"][0] for post in file["posts"])
    move_to_copy(table, file | {"posts": [{"steps": [second]}, {"steps": [first, third]}]})
    assert [step["seq"] for step in table.gm.log()] == [1, 2, 3]


def test_memory_does_not_grow_with_the_file(table, tmp_path):
    def peak(posts):
        (path := tmp_path / "file.json").write_text(json.dumps(talk(posts, "word" * 10_000)))
        tracemalloc.start()
        with path.open("rb") as file:
            upload.import_transcript(table.gm.user, file)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(150) < peak(50) + 1_000_000  # the file is 4 MB longer


@pytest.fixture
def illustrated(monkeypatch, media):
    """101 pictures, which are taken as they are, since opening each would take long."""
    monkeypatch.setattr(pictures, "shrink_picture", lambda data: (data, 1, 1))
    names = [f"{number:032x}-1x1" for number in range(101)]
    file = talk(3, " ".join(f"![](/pictures/{name}.webp)" for name in names))
    return file | {"pictures": dict.fromkeys([*names, "shown nowhere"], "AAAA")}


def test_every_picture_makes_the_move(table, illustrated):
    move_to_copy(table, illustrated)
    assert len(json.loads(exported(table.gm, "json"))["pictures"]) == Picture.objects.count() == 101


def fail_at_the_steps(monkeypatch, error):
    def save_rows(encounter, some, save=saving.save_rows):
        if Step.objects.filter(encounter=encounter).exists():
            raise error
        save(encounter, some)

    monkeypatch.setattr(saving, "ROWS_A_WRITE", 2)
    monkeypatch.setattr(saving, "save_rows", save_rows)


def test_a_fault_while_saving_leaves_nothing(table, illustrated, monkeypatch, media):
    before = stored()
    fail_at_the_steps(monkeypatch, OSError("The disk is full."))
    with pytest.raises(OSError, match="disk"):
        send(table, illustrated)
    assert stored() == before and not list(media.rglob("*.webp"))


def test_what_a_crash_leaves_is_seen_by_nobody_and_then_discarded(table, illustrated, monkeypatch, run_tasks):
    assert send(table, talk(3)).status_code == 201
    before, listed = stored(), table.gm.api.get("/api/encounters/").json()
    fail_at_the_steps(monkeypatch, SystemExit)
    with pytest.raises(SystemExit):
        send(table, illustrated)
    half = Encounter.objects.get(edited=saving.UNFINISHED)
    assert half.steps.count() == 2 and table.gm.api.get(f"/api/encounters/{half.id}/").status_code == 404
    assert table.gm.api.get("/api/encounters/").json() == listed
    DBTaskResult.objects.update(run_after=timezone.now())
    run_tasks()
    assert stored() == before


def test_more_steps_than_the_account_has_room_for_are_refused_before_any_is_checked(table, settings):
    settings.ACCOUNT_MEGABYTES = 1
    forget_count(table.gm.user.pk)
    file = talk(0) | {"posts": [{"steps": [0] * 10_000}]}
    assert refusal(table, file).startswith("An account stores at most 1 MB")


def test_an_export_never_unpacks_further_than_an_import_allows(fight, monkeypatch):
    monkeypatch.setattr(rows, "UNPACKED_MEGABYTES", 0)
    file = json.loads(exported(fight.gm, "json", secrets="true"))
    last = file["posts"][-1]["steps"][-1]
    state = last["record"]["state"]
    whole = (one for post in file["posts"] for step in post["steps"] for one in step["record"]["state"]["combatants"])
    ash = [one for one in whole if isinstance(one, dict) and one["id"] == fight.ash.id][-1]
    ids = [one if isinstance(one, str) else one["id"] for one in state["combatants"]]
    laden = ash | {"tags": {f"{number:0100}": {} for number in range(2_000)}}
    for number in range(1, 351):
        cast = [laden if id == ash["id"] and number == 1 else id for id in ids]
        record = {"intent": {"do": "post"}, "faces": [], "events": [], "state": state | {"combatants": cast}}
        file["posts"].append({"steps": [{"seq": last["seq"] + number, "text": "Hm.", "record": record}]})
    assert "at most 200 times its length" in refusal(fight, file)
    with monkeypatch.context() as patch:
        patch.setattr(rows, "UNPACKED_MEGABYTES", 256)
        move_to_copy(fight, file)
    move_to_copy(fight, exported(fight.gm, "json", secrets="true"))


def test_a_request_past_the_limit_is_refused_unread(table, client):
    too_long = {"CONTENT_LENGTH": str((upload.MEGABYTES << 20) + 1)}
    answer = table.gm.api.post("/api/transcripts/", "{}", content_type="application/json", **too_long)
    assert answer.status_code == 413 and "1,024 MB" in answer.text
    answer = client.post("/import/", {}, CONTENT_LENGTH=str(upload.MEGABYTES << 20))
    assert answer.status_code == 403 and "You are signed out" in answer.text


def test_an_import_gives_up_while_others_fill_the_worker(table, monkeypatch):
    monkeypatch.setattr(upload, "WAIT_SECONDS", 0)
    with upload.AT_ONCE, upload.AT_ONCE:
        assert "busy with other transcripts" in refusal(table, talk(1))
    assert send(table, talk(1)).status_code == 201
