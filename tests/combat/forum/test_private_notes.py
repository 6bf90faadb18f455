import json

import pytest

from combat.models import EarlierProse, Step
from combat.prose import render_prose
from tests.combat.forum.cast import exported, strike

NOTED = 'Hello. [note="GM"]I steal it.[/note] Bye.'


@pytest.mark.parametrize(
    "text",
    [NOTED, "[PRIVATE]a\n\nb[/private]", "[hide=3]a", "it`s [hide]a[/hide] it`s", "[dohtml][hide]a[/hide][/dohtml]"],
)
def test_one_is_refused_and_told_why(table, text):
    assert "as a whisper" in table.ash.refused("post", text=text)


def test_a_word_in_brackets_is_no_note(table):
    table.ash.step("post", text="I [hide] behind it. [Note to self: run]")
    assert "I [hide] behind it. [Note to self: run]" in table.bea.page()


def test_it_is_refused_on_every_way_in(table):
    said = table.ash.step("post", text="Hello.")
    before = table.gm.log()
    answers = [
        table.ash.send("post", "steps/", {"do": "end_turn", "actor": table.ash.id, "text": NOTED}),
        table.ash.send("post", "steps/", {"do": "post", "actor": table.ash.id, "turn": True, "text": NOTED}),
        table.ash.send("put", f"steps/{said['seq']}/prose/", {"text": NOTED}),
        table.ash.send("put", f"combatants/{table.ash.id}/plan/", {"text": NOTED}),
        table.ash.send("post", "undo-request/", {"actor": table.ash.id, "text": NOTED}),
        table.ash.browser.post("/preview/", {"text": NOTED}),
    ]
    assert [(answer.status_code, "as a whisper" in answer.text) for answer in answers] == [(400, True)] * 6
    assert table.gm.log() == before


def test_one_that_is_already_stored_is_kept_for_its_writer_and_the_gm(table):
    receipt = strike(table, "Hello.")
    step = Step.objects.filter(seq=receipt["seq"])
    step.update(**render_prose(NOTED, "bbcode")._asdict(), amended="edited")
    EarlierProse.objects.create(step=step.get(), text=NOTED, markup="bbcode")
    post = f"p/{receipt['post']}/"
    for person in (table.ash, table.gm):
        assert "steal" in person.log()[-1]["text"] and "steal" in person.page(post)
    assert table.bea.log()[-1]["text"] == "Hello. (A private note.) Bye."
    seen = [table.bea.page(path) for path in ("", post, f"{post}quote/")]
    seen += [table.gm.page(f"{post}block/?prose=true"), *(exported(table.gm, form) for form in ("json", "html"))]
    assert all("Bye." in text and "steal" not in text for text in seen)
    assert "steal" in json.dumps(exported(table.gm, "json", secrets="true"))
