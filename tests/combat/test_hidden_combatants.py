"""The GM's tools work the same with hidden combatants, and give none away."""

import random

import pytest

from combat.models import Encounter, Post
from tests.combat.automation.clockwork import heroes_pass
from tests.combat.tables import foe


def state(table):
    return Encounter.objects.get(id=table.id).state


def batch(table, turns, **more):
    steps = [{"actors": [actor], "steps": moves} for actor, moves in turns.items()]
    return table.gm.ok("post", "batch/", {"turns": steps, **more})


def strike(person):
    return {"do": "strike", "targets": [person.id]}


@pytest.fixture
def lurker(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    heroes_pass(table)
    return lurker


@pytest.mark.parametrize("attacks", [True, False])
def test_a_batch_with_a_hidden_enemy_is_one_post_and_is_undone_whole(table, lurker, attacks):
    before, steps = state(table), len(table.gm.log())
    moves = [{"do": "guard"}, *[strike(table.bea)] * attacks]
    batch(table, {table.orc: [strike(table.ash)], lurker: moves, table.imp: []}, text="They swarm.")
    assert len({step["post"] for step in table.gm.log()[steps:]}) == 1
    assert "partly secret" in table.gm.page()
    assert not any(word in table.ash.page() + str(table.ash.log()) for word in ("Lurker", lurker, "partly secret"))
    mend = table.gm.page("mend/")
    assert "Undo the whole post" in mend and "other target: Orc Strikes Ash." in mend
    table.gm.step("undo", post=True)
    assert state(table) == before
    assert "()" not in str(table.ash.log()) and "Lurker" not in table.ash.page()


def test_one_who_lies_in_wait_leaves_no_trace_in_the_players_batch(table, lurker):
    steps = len(table.ash.log())
    post = batch(table, {table.orc: [], table.imp: [], lurker: [{"do": "guard"}]})["post"]
    assert [step["name"] for step in table.ash.log()[steps:]] == ["Orc", "Imp"]
    assert f'id="p-{post}"' not in table.ash.page("?show=rolls")


def test_a_step_of_a_batch_with_a_hidden_enemy_gets_another_target(table, lurker):
    batch(table, {table.orc: [strike(table.ash)], lurker: [strike(table.ash)], table.imp: []})
    slip = next(step for step in table.gm.log() if step["do"] == "strike" and step["actor"] == lurker)
    table.gm.ok("post", "retarget/", {"seq": slip["seq"], "targets": [table.bea.id]})
    assert [len(table.gm.combatant(person.id)["incoming"]) for person in (table.ash, table.bea)] == [1, 1]
    assert "Lurker" not in table.ash.page() + str(table.ash.log())


def test_a_hidden_turn_is_one_post_whose_secret_steps_do_not_move_it(table, lurker):
    before = state(table)
    first = table.gm.step("strike", table.ash.id, actor=lurker)
    assert table.gm.step("end_turn", actor=lurker, text="It grins")["post"] == first["post"]
    assert Post.objects.get(id=first["post"]).seq == first["seq"]
    assert "It grins" in table.gm.page("?show=story") and "It grins" not in table.ash.page()
    table.gm.step("undo", post=True)
    assert state(table) == before


def test_the_prose_of_a_batch_of_the_hidden_reaches_the_players(table, lurker):
    assert "The players read what you write here" in table.gm.page("batch/")
    batch(table, {lurker: [{"do": "guard"}]}, text="Something stirs.")
    assert "Something stirs." in table.ash.page() and "Lurker" not in table.ash.page()
    assert (table.ash.log()[-1]["by"], table.ash.log()[-1]["lines"]) == ("keeper", [])


def test_the_gm_is_told_that_a_hidden_turns_prose_stays_hidden(table, lurker):
    assert "the players will not see this prose" in table.gm.page(f"?as={lurker}")
    assert "the players will not see this prose" not in table.gm.page(f"?as={table.orc}")


def names(person):
    return sorted(one["name"] for one in person.sees()["combatants"])


def add_sprites(table, count, hidden):
    return table.gm.ok("post", "combatants/", {"sheet": foe("Sprite"), "count": count, "hidden": hidden})["ids"]


def test_revealed_copies_are_numbered_after_those_in_view(set_table):
    table = set_table()
    hidden = add_sprites(table, 2, hidden=True)
    add_sprites(table, 2, hidden=False)
    assert len(set(names(table.gm))) == 4
    table.gm.step("reveal", hidden[1])
    assert table.gm.combatant(hidden[1])["name"] == "Sprite 3"
    table.gm.step("reveal", hidden[0])
    assert names(table.gm) == [f"Sprite {number}" for number in (1, 2, 3, 4)]


def test_one_who_was_seen_keeps_its_name(set_table):
    table = set_table()
    first, _ = add_sprites(table, 2, hidden=False)
    table.gm.step("hide", first)
    add_sprites(table, 2, hidden=False)
    table.gm.step("reveal", first)
    assert (table.gm.combatant(first)["name"], len(set(names(table.gm)))) == ("Sprite 1", 4)


@pytest.mark.parametrize("seed", range(4))
def test_players_read_the_same_names_however_many_stay_hidden(table, seed):
    def play(spare):
        chance, waiting = random.Random(seed), []
        for _ in range(6):
            hidden, count = chance.random() < 0.6, chance.randint(1, 2)
            ids = add_sprites(table, count + spare * hidden, hidden)
            waiting += ids[-count:] if hidden else []
            if waiting and chance.random() < 0.6:
                table.gm.step("reveal", waiting.pop(chance.randrange(len(waiting))))
            assert len(set(names(table.gm))) == len(names(table.gm))
        seen = names(table.ash)
        while len(names(table.gm)) > 4:
            table.gm.step("undo", post=True)
        return seen

    assert play(0) == play(2)
