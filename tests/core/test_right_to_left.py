"""Names in Arabic or Hebrew, inside the log's English sentences."""

from core.fragments import in_order
from tests.combat.tables import foe, hero

MARK = "\N{LEFT-TO-RIGHT MARK}"


def test_the_damage_stays_after_an_arabic_name(db, set_table, client_for):
    table = set_table()
    ash = table.person("alder")
    ash.join(hero("Ash"))
    layla = table.add(foe("ليلى"))
    table.gm.step("start_fight")
    ash.step("strike", layla)
    assert f"incoming at ليلى{MARK}: " in client_for(ash.user).get(table.url).text


def test_a_name_of_two_words_is_kept_whole():
    assert in_order("Zoë Strikes בן דוד 2.") == f"Zoë Strikes בן דוד{MARK} 2."
