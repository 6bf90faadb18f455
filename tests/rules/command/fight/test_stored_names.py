"""Fields that the code has renamed keep the names under which they were stored."""

import json

from rules.storage import dump
from tests.rules.command.fight.table import CommandTable


def test_the_kinds_of_action_taken_are_stored_as_deeds():
    table = CommandTable()
    table.ash.guard(dice=(3, 2))
    assert json.loads(dump(table.ash.member))["turn"]["deeds"] == ["guard"]
    table.ash.end_turn()
    assert json.loads(dump(table.ash.member))["last_deeds"] == ["guard"]
