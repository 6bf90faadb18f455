"""A made-up edition needs a record and nothing else."""

from dataclasses import replace

from rules.command.editions import V1_4
from rules.command.game import game_for
from rules.command.reference import manual_of
from tests.rules.common.playing import Table

V1_5 = replace(V1_4, id="command-1.5", name="Command System 1.5", raid_evades=frozenset(), free_affinity=False)
FIGHTER = {"hp": 30, "ip": 10, "stats": dict.fromkeys(("str", "mag", "def", "agl"), 10), "reacts": True}


def can_dodge_a_raid(edition):
    table = Table(game_for(edition), FIGHTER, order="free")
    ash, orc = table.join("Ash", npc=True), table.join("Orc", "foes")
    table.gm.start_fight()
    orc.raid(ash, dice=[6, 2])
    return any(option.intent.do == "dodge" and not option.reason for option in ash.options())


def test_its_fights_follow_it_and_the_edition_before_is_untouched():
    assert (can_dodge_a_raid(V1_5), can_dodge_a_raid(V1_4)) == (True, False)


def test_moving_a_book_to_it_lists_what_becomes_illegal():
    old, new = game_for(V1_4).books, game_for(V1_5).books
    _, changes = new.adopt(next(book for book in old.examples() if book.free_affinity.weak), old)
    assert "free_affinity" in [change.path for change in changes if change.severity == "error"]


def test_it_has_a_reference_of_its_own():
    assert manual_of(V1_5).topics["raid"].summary == "Attack for your Low Roll."
