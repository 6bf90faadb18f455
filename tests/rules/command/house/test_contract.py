"""The contract that every ruleset keeps, under random house rules."""

import os

import pytest

from characters.builder import paths
from characters.builder.form import walk
from rules.command.reference import house_manual
from rules.fields import Field
from rules.forms import Edits, Group
from rules.house import sheets_for
from tests.rules import random_play
from tests.rules import test_contract as contract
from tests.rules.command.house.random_rules import random_rules
from tests.rules.rehearsal.stages import examples, rehearse

SEEDS = range(int(os.environ.get("HOUSE_RULE_SEEDS", 3)))


@pytest.fixture(params=SEEDS)
def rules(request):
    return random_rules(request.param)


@pytest.fixture
def game(rules, monkeypatch):
    made = rules.game()
    topics = contract.topics_of(made.family) | set(house_manual(made).topics)
    for module in (contract, random_play):
        monkeypatch.setattr(module, "topics_of", lambda family: topics)
    return made


sheets = contract.sheets
globals().update({name: test for name, test in vars(contract).items() if name.startswith("test_")})
del globals()["test_the_rules_never_import_django"]


def test_the_form_for_house_rules_keeps_its_values_and_every_button_works(rules):
    house, sheet = sheets_for(rules.base), rules.sheet()
    game = rules.game()
    for page in house.pages(sheet):
        for item in walk(house.form(sheet, page.id)):
            if isinstance(item, Field):
                assert house.differences(contract.put_back(house, sheet, item), game) == [], item.name
            edited = [paths.remove(house, sheet, item.path)] if isinstance(item, Group) and item.removable else []
            edits = item.edits[:3] if isinstance(item, Edits) else ()
            edited += [paths.append(house, sheet, edit.path, edit.value)[0] for edit in edits if edit.how == "append"]
            for result in edited:
                assert all(problem.message for problem in house.check(result).problems)
                assert house.form(result, page.id)


def test_standing_orders_play_a_rehearsal_to_its_end(game):
    assert rehearse(game, examples(game), fights=3).fights == 3
