"""Five heroes against six foes, in the second round, with two attacks incoming at the first hero."""

from tests.combat.tables import foe, hero

HEROES = ("Tamsin Tallow", "Brother Anvil", "Juniper Dew", "Corvin Vane", "Little Marl")
TALE = (
    "The sentries step down from their alcoves one after another, and the water closes over their tin ankles. "
    "Behind them the Librarian lifts one long finger to where her lips used to be.\n\n"
    "*“This is a reading room,”* she says, and every book on the east wall opens at once."
)


def crowded_fight(set_table):
    """`table.me` plays the first hero, and `table.foes` are the ids of the six."""
    table = set_table(dice="entered")
    players = [table.person(f"player{number}") for number in range(len(HEROES))]
    for player, name in zip(players, HEROES, strict=True):
        player.join(hero(name))
    table.me = players[0]
    table.foes = [table.add(foe(f"Tin Sentry {number}")) for number in range(1, 6)]
    table.foes.append(table.add(foe("The Overdue Librarian")))
    table.gm.step("start_fight")
    for player, target in zip(players, table.foes, strict=False):
        player.step("strike", target, dice=[9, 2])
        player.step("end_turn", text="A blow rings off the tin.")
    for id, victim in zip(table.foes, [*players, table.me], strict=True):
        table.gm.step("settle", actor=id)
        table.gm.step("strike", victim.id, actor=id, dice=[6, 1])
        table.gm.step("end_turn", actor=id, text=TALE if id == table.foes[-1] else "")
    return table
