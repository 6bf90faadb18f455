import pytest

from rules.command.books.sheets import CommandBooks
from rules.command.books.totals import fighter_of
from rules.command.editions import EDITIONS, V1_0, V1_2, V1_3, V1_4
from tests.rules.command.books.cast import BOOKS, CINDER, COMET, CORDIAL, SALVE, WALLOP, book, command, found, veteran


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_a_blank_book_and_every_ready_made_one_is_legal(edition):
    books = CommandBooks(edition)
    assert [books.check(each).errors for each in (books.blank(""), *books.examples())] == [[]] * 7


def test_dice_must_be_one_of_the_schemes_in_any_order():
    assert found(book(stats={"str": 4, "mag": 12, "def": 10, "agl": 8})) == []
    assert found(book(stats={"str": 10, "mag": 8, "def": 6, "agl": 12})) == ["stats"]


def test_twenty_posts_earn_an_advancement_and_five_advancements_a_mark():
    totals = BOOKS.check(book(tier="advanced", posts=219)).totals
    assert (totals["advancements"], totals["marks"]) == (35, 7)
    assert found(book("command*7", posts=39)) == ["advancements"]
    assert found(book(marks=["light", "light"])) == ["marks"]


@pytest.mark.parametrize(
    ("full", "one_more"),
    [
        ("hp ip*5", "ip"),
        ("deck*10", "deck"),
        ("command*12", "command"),
        ("provision*3", "provision"),
        ("stat:mag", "stat:def"),
        ("mastered_command*2", "mastered_command"),
        ("affinity:ice:fire affinity:slow:stun", "affinity:dark:light"),
    ],
)
def test_each_basic_advancement_has_its_cap(full, one_more):
    over = book(f"{full} {one_more}", tier="advanced")
    assert found(book(full, tier="advanced")) == []
    assert found(over) == [f"advancements.{len(over.advancements) - 1}"]


@pytest.mark.parametrize(
    ("full", "one_more"),
    [
        ("!hp !ip", "!hp"),
        ("!provision_die", "!stat:mag"),
        ("!mastered_command !mastered_provision", "!mastered_command"),
        ("!style*2", "!style"),
        ("!signature:Cinder", "!signature:Cinder"),
        ("!key_item:Cordial", "!key_item:Cordial"),
        ("!resistance:ice !resistance:stun", "!resistance:dark"),
        ("!provision*3", "!provision"),
    ],
)
def test_each_critical_advancement_has_a_cap_of_its_own(full, one_more):
    over = veteran(f"{full} {one_more}", commands=[CINDER], provisions=[CORDIAL])
    assert found(veteran(full, commands=[CINDER], provisions=[CORDIAL])) == []
    assert found(over) == [f"advancements.{len(over.advancements) - 1}"]


def test_the_twentieth_pick_cannot_be_critical():
    assert found(book("command*12 deck*7 !style", tier="advanced")) == ["advancements.19"]


def test_basic_and_critical_advancements_do_not_stand_in_for_each_other():
    assert found(veteran("style !deck")) == ["advancements.20", "advancements.21"]


def test_advancements_add_up():
    totals = BOOKS.check(veteran("stat:mag !stat:mag !hp !ip !style")).totals
    assert [totals[name] for name in ("hp", "ip", "deck_slots", "style_points")] == [70, 12, 12, 4]
    assert totals["stats"] == {"str": 10, "mag": 12, "def": 8, "agl": 8}


def test_two_increases_cannot_take_a_d10_past_d12():
    assert found(veteran("stat:str !stat:str")) == ["advancements.21.stat"]


@pytest.mark.parametrize("taken", ["affinity:earth:dark", "affinity:regen:stun"])
def test_a_weakness_that_costs_nothing_goes_to_the_moderator(taken):
    sheet = book(taken, free_affinity={"weak": "earth", "resist": "wind"})
    assert (found(sheet), found(sheet, "judgement")) == ([], ["advancements.0.weak"])


@pytest.mark.parametrize("taken", ["affinity:wind:time", "affinity:ice:ice", "affinity:time:panic", "affinity:ice"])
def test_a_pair_cannot_be_mixed_half_chosen_or_at_odds_with_another(taken):
    (path,) = found(book(taken, free_affinity={"weak": "earth", "resist": "wind"}))
    assert path.startswith("advancements.0.")


def test_the_free_pair_is_two_elements_in_an_edition_that_has_it():
    assert found(book(free_affinity={"weak": "slow", "resist": "stun"})) == [
        "free_affinity.weak",
        "free_affinity.resist",
    ]
    assert found(book(free_affinity={"resist": "fire"})) == ["free_affinity.weak"]
    assert found(book(free_affinity={"weak": "ice", "resist": "fire"}), edition=V1_2) == ["free_affinity"]


def test_marks_and_d8_provisions_follow_the_edition():
    assert (found(book(marks=["lore"]), edition=V1_0), found(book(marks=["lore"]))) == ([], ["marks.0"])
    assert found(veteran("!provision_die"), edition=V1_2) == ["advancements.20"]
    assert fighter_of(veteran("!provision_die"), V1_4).provision_die == 8


def test_a_starting_provision_costs_a_starting_command():
    assert found(book(commands=[CINDER], provisions=[CORDIAL])) == ["provisions.0"]
    assert found(book(commands=[CINDER, WALLOP], provisions=[CORDIAL], starting_provision=True)) == ["commands.1"]


def test_mastered_and_ordinary_advancements_do_not_stand_in_for_each_other():
    assert found(book("mastered_command", commands=[CINDER, WALLOP, SALVE])) == ["commands.2"]
    assert found(book("command", commands=[COMET])) == ["commands.0"]
    assert found(veteran("!mastered_command", provisions=[CORDIAL | {"mastered": True}])) == ["provisions.0"]


def test_the_deck_holds_known_commands_once_within_its_slots():
    assert found(book(commands=[CINDER], deck=["Cinder", "cinder"])) == ["deck"]
    assert found(book(commands=[CINDER], deck=["Wallop"])) == ["deck"]
    assert found(book("mastered_command", commands=[COMET, CINDER], deck=["Comet", "Cinder"])) == ["deck"]
    assert fighter_of(book(commands=[CINDER], deck=[" CINDER "]), V1_4).deck == ("Cinder",)


def test_a_signature_may_take_no_slot_and_a_free_key_item_goes_to_the_moderator():
    sheet = veteran("!signature:Cinder !key_item:Sip", commands=[CINDER], provisions=[command("Sip", "healing")])
    assert (fighter_of(sheet, V1_4).slots, fighter_of(sheet, V1_4).ip_cost) == ({"Cinder": 0}, {"Sip": 0})
    assert (found(sheet), found(sheet, "judgement")) == ([], ["provisions.0"])


def test_a_signature_is_a_command_and_a_key_item_a_provision():
    sheet = veteran("!signature:Cordial !key_item:Cinder", commands=[CINDER], provisions=[CORDIAL])
    assert found(sheet) == ["advancements.20.name", "advancements.21.name"]


def test_names_are_unique_even_against_generic_provisions():
    assert found(book(commands=[CINDER, WALLOP | {"name": "cinder"}])) == ["commands.1.name"]
    assert found(book("provision", commands=[CINDER], provisions=[CORDIAL | {"name": "Cinder"}])) == [
        "provisions.0.name"
    ]
    assert found(book("provision", provisions=[CORDIAL | {"name": "Hi Potion"}])) == ["provisions.0.name"]


def test_mirage_commands_have_a_deck_of_their_own_and_need_a_grant():
    won = [COMET | {"mirage": True}, SALVE | {"mirage": True}]
    sheet = book(commands=[CINDER, WALLOP, *won], deck=["Cinder", "Wallop", "Comet", "Salve"])
    assert found(sheet, edition=V1_3) == []
    assert CommandBooks(V1_3).grants(sheet) == ["The Mirage command Comet", "The Mirage command Salve"]
    assert found(sheet) == ["commands.2.mirage", "commands.3.mirage"]


def test_the_extra_deck_has_three_slots():
    won = [each | {"mirage": True} for each in (COMET, SALVE, CINDER)]
    assert found(book(commands=won, deck=["Comet", "Salve", "Cinder"]), edition=V1_3) == ["deck"]


def test_what_is_unspent_is_only_hinted_at():
    assert found(book(commands=[CINDER]), "hint") == ["advancements", "marks", "style.features", "commands", "deck"]
