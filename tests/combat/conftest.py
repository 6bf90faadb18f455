import pytest

from tests.combat.tables import Table, foe, hero


@pytest.fixture
def set_table(api_for, client_for):
    """`set_table(ruleset, **settings)` is an empty encounter with its GM, `table.gm`."""
    return lambda ruleset="command-1.4", **settings: Table(api_for, client_for, ruleset, **settings)


@pytest.fixture
def table(set_table):
    """Ash and Bea, who are up, in a fight with Orc and Imp. Anyone may enter dice."""
    table = set_table(dice="entered")
    table.ash, table.bea = table.person("alder"), table.person("birch")
    table.ash.join(hero("Ash"))
    table.bea.join(hero("Bea"))
    table.orc, table.imp = table.add(foe("Orc")), table.add(foe("Imp"))
    table.gm.step("start_fight")
    return table
