import pytest

from rules.command.books.sheets import CommandBooks
from rules.command.books.totals import fighter_of
from rules.command.editions import EDITIONS, V1_0, V1_2, V1_3
from tests.rules.command.books.cast import BOOKS, FLARE, MEND, NOVA, SMASH, TONIC, book, command, found, veteran


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.id)
def test_a_blank_book_and_every_ready_made_one_is_legal(edition):
    books = CommandBooks(edition)
    assert [books.check(each).errors for each in (books.blank(""), *books.examples())] == [[]] * 7


def test_dice_must_be_one_of_the_schemes_in_any_order():
    assert found(book(stats={"str": 4, "mag": 12, "def": 10, "agl": 8})) == []
    assert found(book(stats={"str": 10, "mag": 10, "def": 8, "agl": 8})) == ["stats"]


def test_twenty_posts_earn_an_advancement_and_five_advancements_a_mark():
    totals = BOOKS.check(book(tier="intermediate", posts=119)).totals
    assert (totals["advancements"], totals["marks"]) == (20, 4)
    assert found(book("deck*6", posts=19)) == ["advancements"]
    assert found(book(marks=["light", "light"])) == ["marks"]


@pytest.mark.parametrize(
    ("full", "one_more"),
    [
        ("hp*4 ip*2", "ip"),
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
        ("!signature:Flare", "!signature:Flare"),
        ("!key_item:Tonic", "!key_item:Tonic"),
        ("!resistance:ice !resistance:stun", "!resistance:dark"),
        ("!provision*3", "!provision"),
    ],
)
def test_each_critical_advancement_has_a_cap_of_its_own(full, one_more):
    over = veteran(f"{full} {one_more}", commands=[FLARE], provisions=[TONIC])
    assert found(veteran(full, commands=[FLARE], provisions=[TONIC])) == []
    assert found(over) == [f"advancements.{len(over.advancements) - 1}"]


def test_the_twentieth_pick_cannot_be_critical():
    assert found(book("hp*6 deck*10 command*3 !hp", tier="advanced")) == ["advancements.19"]


def test_basic_and_critical_advancements_do_not_stand_in_for_each_other():
    assert found(veteran("style !deck")) == ["advancements.20", "advancements.21"]


def test_advancements_add_up():
    totals = BOOKS.check(veteran("stat:mag !stat:mag !hp !ip !style")).totals
    assert [totals[name] for name in ("hp", "ip", "deck_slots", "style_points")] == [70, 12, 12, 4]
    assert totals["stats"] == {"str": 10, "mag": 12, "def": 8, "agl": 8}


def test_two_increases_cannot_take_a_d10_past_d12():
    assert found(veteran("stat:str !stat:str")) == ["advancements.21.stat"]


@pytest.mark.parametrize("taken", ["affinity:water:dark", "affinity:regen:stun"])
def test_a_weakness_that_costs_nothing_goes_to_the_moderator(taken):
    sheet = book(taken, free_affinity={"weak": "water", "resist": "fire"})
    assert (found(sheet), found(sheet, "judgement")) == ([], ["advancements.0.weak"])


@pytest.mark.parametrize("taken", ["affinity:fire:dark", "affinity:ice:ice", "affinity:ice:stun", "affinity:ice"])
def test_a_pair_is_two_elements_or_two_conditions_and_nothing_is_both(taken):
    (path,) = found(book(taken, free_affinity={"weak": "water", "resist": "fire"}))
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
    assert fighter_of(veteran("!provision_die")).provision_die == 8


def test_a_starting_provision_costs_a_starting_command():
    assert found(book(commands=[FLARE], provisions=[TONIC])) == ["provisions.0"]
    assert found(book(commands=[FLARE, SMASH], provisions=[TONIC], starting_provision=True)) == ["commands.1"]


def test_a_mastered_advancement_buys_only_a_mastered_command():
    assert found(book("mastered_command", commands=[FLARE, SMASH, MEND])) == ["commands.2"]
    assert found(book("command", commands=[NOVA])) == ["commands.0"]
    assert found(veteran("!mastered_command", provisions=[TONIC | {"mastered": True}])) == ["provisions.0"]


def test_the_deck_holds_known_commands_once_within_its_slots():
    assert found(book(commands=[FLARE], deck=["Flare", "flare"])) == ["deck"]
    assert found(book(commands=[FLARE], deck=["Smash"])) == ["deck"]
    assert found(book("mastered_command", commands=[NOVA, FLARE], deck=["Nova", "Flare"])) == ["deck"]
    assert fighter_of(book(commands=[FLARE], deck=[" FLARE "])).deck == ("Flare",)


def test_a_signature_may_take_no_slot_and_a_free_key_item_goes_to_the_moderator():
    sheet = veteran("!signature:Flare !key_item:Sip", commands=[FLARE], provisions=[command("Sip", "healing")])
    assert (fighter_of(sheet).slots, fighter_of(sheet).ip_cost) == ({"Flare": 0}, {"Sip": 0})
    assert (found(sheet), found(sheet, "judgement")) == ([], ["provisions.0"])


def test_a_signature_is_a_command_and_a_key_item_a_provision():
    sheet = veteran("!signature:Tonic !key_item:Flare", commands=[FLARE], provisions=[TONIC])
    assert found(sheet) == ["advancements.20.name", "advancements.21.name"]


def test_names_are_unique_even_against_generic_provisions():
    assert found(book(commands=[FLARE, SMASH | {"name": "flare"}])) == ["commands.1.name"]
    assert found(book("provision", commands=[FLARE], provisions=[TONIC | {"name": "Flare"}])) == ["provisions.0.name"]
    assert found(book("provision", provisions=[TONIC | {"name": "Hi Potion"}])) == ["provisions.0.name"]


def test_mirage_commands_have_a_deck_of_their_own_and_need_a_grant():
    won = [NOVA | {"mirage": True}, MEND | {"mirage": True}]
    sheet = book(commands=[FLARE, SMASH, *won], deck=["Flare", "Smash", "Nova", "Mend"])
    assert found(sheet, edition=V1_3) == []
    assert CommandBooks(V1_3).grants(sheet) == ["The Mirage command Nova", "The Mirage command Mend"]
    assert found(sheet) == ["commands.2.mirage", "commands.3.mirage"]


def test_the_extra_deck_has_three_slots():
    won = [each | {"mirage": True} for each in (NOVA, MEND, FLARE)]
    assert found(book(commands=won, deck=["Nova", "Mend", "Flare"]), edition=V1_3) == ["deck"]


def test_what_is_unspent_is_only_hinted_at():
    assert found(book(commands=[FLARE]), "hint") == ["advancements", "marks", "commands", "deck"]
