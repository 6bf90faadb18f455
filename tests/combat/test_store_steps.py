"""Steps are stored small, and each one's state is read back exactly, from two rows at most."""

import json
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from zstandard import ZstdError

from combat import packing, posts
from combat.access import seat_at
from combat.api import steps as steps_api
from combat.log import Ask, open_log
from combat.models import Encounter, Step
from combat.packing import Base, Packing
from combat.prose import Prose
from combat.states import state_at, unpacked
from core.storage_budget import used_by
from rules.common.intents import Post
from rules.problems import Refusal
from tests.combat.tables import foe


@pytest.fixture
def states(table, monkeypatch):
    """The state after each step of a fight with secret steps, undos and redos, over several bases."""
    monkeypatch.setattr(packing, "DRIFT", 25)
    states = {}

    def note(receipt):
        states[receipt["seq"]] = Encounter.objects.get().state

    for number in range(5):
        table.gm.ok("post", "combatants/", {"sheet": foe(f"Lurker {number}"), "hidden": True})
        note(table.ash.step("strike", table.orc))
        note(table.gm.step("clock", name=f"Tide {number}", size=4, secret=True))
        for do in ("undo", "undo", "redo", "undo"):
            note(table.gm.step(do))
    assert 1 < Step.objects.values("base_seq").distinct().count() < Step.objects.count() / 2
    return states


def test_any_steps_state_is_read_in_one_query(table, states, django_assert_num_queries):
    for seq, state in states.items():
        with django_assert_num_queries(1):
            assert state_at(table.id, seq) == (state, 1)
        assert Step.objects.get(seq=seq).state == state
    assert state_at(table.id, 0) is None


def test_a_whole_log_is_read_in_one_query(states, django_assert_num_queries):
    with django_assert_num_queries(1):
        read = {step.seq: step.state for step in unpacked(Step.objects.order_by("seq"))}
    assert states.items() <= read.items()


def test_part_of_a_log_is_read_backwards(states):
    steps = Step.objects.filter(seq__in=list(states)[::2]).order_by("-seq")
    assert [(step.seq, step.state) for step in unpacked(steps)] == list(states.items())[::2][::-1]


def test_a_step_in_a_horde_takes_a_small_part_of_its_state(table):
    table.gm.ok("post", "combatants/", {"sheet": foe("Rat"), "count": 50})
    table.gm.ok("post", "combatants/", {"sheet": foe("Bat"), "count": 45})
    table.ash.step("strike", table.orc)
    sizes = [len(step.packed) for step in Step.objects.all()]
    assert len(Encounter.objects.get().state) > 10_000
    assert sum(sizes) / len(sizes) < 500


def test_no_step_is_packed_against_one_that_failed(table, monkeypatch):
    with open_log(seat_at(table.gm.user, table.id)) as log:
        with monkeypatch.context() as patch, pytest.raises(Refusal):
            patch.setattr(packing, "DRIFT", 0)  # so that it would have been a base
            patch.setattr(posts, "place", Mock(side_effect=Refusal("No.")))
            log.append(Ask(Post()))
        seq = log.append(Ask(Post(), prose=Prose("Still here", "markdown", "<p>Still here</p>"))).seq
    assert Step.objects.get(seq=seq).state == Encounter.objects.get().state


@settings(max_examples=50)
@given(st.lists(st.tuples(st.text(min_size=1, max_size=300), st.text(max_size=30)), max_size=8))
def test_any_texts_come_back_as_they_were(texts):
    packer = Packing()
    frames = [packer.pack(seq, *each) for seq, each in enumerate(texts)]
    for (base, packed), (state, events) in zip(frames, texts, strict=True):
        assert Base(base.seq, frames[base.seq][1]).unpack(packed, len(events)) == (state, events)


def test_the_wrong_base_is_an_error_and_never_a_wrong_state():
    state, packer = json.dumps({"hp": 1, "rest": list(range(100))}), Packing()
    packer.pack(1, state, "[]")
    wrong, _ = Packing().pack(1, state.replace("50", "51"), "[]")
    with pytest.raises(ZstdError):
        wrong.unpack(packer.pack(2, state, "[]")[1], 2)


def test_what_a_player_stores_does_not_show_whether_their_words_match_a_secret(table):
    secret = "the duke poisoned the well"
    table.gm.step("clock", name=secret, size=4, secret=True)
    step = Step.objects.latest("seq")
    step.base, step.packed = Packing().pack(step.seq, *step.unpack())
    step.base_seq = step.seq
    step.save()

    def cost_of(guess):
        before = used_by(table.ash.user.pk), used_by(table.gm.user.pk)
        table.ash.step("free_roll", notation="1d1", label=guess)
        return used_by(table.ash.user.pk) - before[0], used_by(table.gm.user.pk) - before[1]

    right, wrong = cost_of(secret), cost_of("jinx quartz vow, by my fig")
    assert right[0] == wrong[0]
    assert right[1] < wrong[1]


def test_the_apis_pages_are_cut_by_what_their_reader_is_shown(table, monkeypatch):
    monkeypatch.setattr(steps_api, "PAGE_LENGTH", 3_000)
    after = table.gm.step("post", text="It begins.")["seq"]
    told = []
    for _ in range(5):
        told.append(table.gm.step("post", text="word " * 200)["seq"])
        table.gm.step("post", text="hush " * 2_000, secret=True)
    pages, address = [], f"{table.path}steps/?after={after}"
    while address:
        page = table.ash.api.get(address).json()
        pages.append([step["seq"] for step in page["results"]])
        address = page["next"]
    assert pages == [told[:2], told[2:4], told[4:]]
