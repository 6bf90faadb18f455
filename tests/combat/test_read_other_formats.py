"""Stored JSON of an older format is upgraded as it is read, and that of a newer one is refused."""

import json

import pytest
from django.db.models import F, Value
from django.db.models.functions import Concat

from characters.models import Book, Revision
from combat.models import JoinedSheet, Step
from combat.scenes import joined
from combat.states import Packer
from combat.views.posts import DRAWINGS
from rules import formats
from rules.dice import Face
from rules.storage import FACES, dump


def store_in_format_0(monkeypatch, rows, kinds):
    """A made-up format, which held each value in a wrapper. A reader that skipped the upgrade would fail on it."""
    rows.update(
        format=0,
        **{
            kind: Concat(Value('{"old":'), F(kind), Value("}"), output_field=rows.model._meta.get_field(kind))
            for kind in kinds
        },
    )
    for kind in kinds:
        monkeypatch.setitem(formats.UPGRADES, (kind, 0), lambda data: data["old"])


def store_steps_in_format_0(monkeypatch):
    packer, steps = Packer(), [(step, step.unpack()) for step in Step.objects.order_by("seq")]
    for step, contents in steps:
        packer.pack(step, *(f'{{"old":{text}}}' for text in contents))
        step.save()
    for kind in ("state", "events"):
        monkeypatch.setitem(formats.UPGRADES, (kind, 0), lambda data: data["old"])
    store_in_format_0(monkeypatch, Step.objects.all(), ["intent", "faces", "outcome"])


def test_older_steps_read_the_same_and_can_be_undone(table, monkeypatch):
    table.ash.step("command", table.orc, name="Flare")
    post = table.ash.step("end_turn", text="Ash steps back.")["post"]

    def readings():
        DRAWINGS.clear()
        export = b"".join(table.gm.send("get", "export/?as=json&secrets=1").streaming_content)
        page = table.ash.soup().select_one(f"#p-{post}").get_text()
        return table.gm.log(), table.gm.ok("get", "recap/"), json.loads(export), page

    before = readings()
    assert before[2]["secrets"]
    store_steps_in_format_0(monkeypatch)
    assert readings() == before
    table.gm.step("undo")
    assert table.ash.id in table.gm.sees()["waiting_on"]


def test_an_older_sheet_reads_the_same(table, monkeypatch):
    book, copy = table.ash.book, JoinedSheet.objects.get(book=table.ash.book)
    before = table.ash.api.get(f"/api/books/{book.id}/").json()
    for model in (Book, Revision):
        store_in_format_0(monkeypatch, model.objects.all(), ["sheet"])
    assert table.ash.api.get(f"/api/books/{book.id}/").json() == before

    old = JoinedSheet.objects.create(encounter_id=table.id, npc=False, sheet=f'{{"old":{copy.sheet}}}', format=0)
    assert joined(book.game, old.id).sheet == joined(book.game, copy.id).sheet


def test_upgrades_run_in_order_from_the_stored_format(monkeypatch):
    monkeypatch.setattr(formats, "FORMAT", 4)
    monkeypatch.setitem(formats.UPGRADES, ("faces", 1), lambda data: data["old"])
    monkeypatch.setitem(formats.UPGRADES, ("faces", 3), lambda data: data[::-1])
    faces = [Face(6, 1, "rolled"), Face(8, 2, "rolled")]
    assert FACES.read(f'{{"old":{dump(faces)}}}', 1) == FACES.read(dump(faces), 2) == faces[::-1]
    assert FACES.read(dump(faces), 4) == faces


@pytest.mark.parametrize("model", [Step, Book])
def test_a_newer_format_is_refused_in_words(table, model):
    model.objects.update(format=formats.FORMAT + 1)
    answer = table.ash.api.get(f"{table.path}steps/" if model is Step else f"/api/books/{table.ash.book.id}/")
    assert answer.status_code == 400
    assert "saved by a newer version of Turnpost, in format 2" in answer.json()["problems"][0]["message"]
