"""Whole books and stat blocks, model-written as players keep them, from the paste to a sheet with no errors."""

import re

import pytest

from characters.builder.paths import append, put
from rules.command.books.forum_posts.stat_block import read_stat_blocks
from rules.command.books.totals import fighter_of
from rules.command.commands import Hindering
from rules.command.editions import V1_4
from rules.problems import Refusal
from tests.rules.command.books.cast import BOOKS, found, post
from tests.rules.command.reader.shorthand import words_for

MOST_CHOICES = 8


def read(name, *swaps):
    [(book, loose_ends)] = BOOKS.read_page(post(name, *swaps))
    return book, loose_ends


def said(loose_ends):
    return " ".join(each.message for each in loose_ends)


def in_short(commands):
    return {
        each.name: " ".join(filter(None, (each.stat, each.element, *words_for(each.properties)))) for each in commands
    }


def with_weaken(book):
    return append(BOOKS, book, "commands.4.properties", Hindering("weaken"))[0]


@pytest.mark.parametrize(
    "name, advancements, choices",
    [
        ("novice.html", 5, []),
        ("plain.txt", 6, []),
        ("intermediate.txt", 15, [with_weaken]),
        (
            "advanced.html",
            30,
            [lambda book: put(BOOKS, book, "posts", 104), lambda book: put(BOOKS, book, "commands.7.stat", "str")],
        ),
    ],
)
def test_a_book_is_ready_after_a_few_choices(name, advancements, choices):
    """Each thing that is listed to look over counts as a choice, even where nothing needs changing."""
    book, loose_ends = read(name)
    assert len(book.advancements) == advancements
    assert len([each for each in loose_ends if each.path != "style"]) <= MOST_CHOICES
    for choose in choices:
        assert found(book)
        book = choose(book)
    assert found(book) == []


def test_the_templates_placeholders_are_not_data():
    book, loose_ends = read("novice.html")
    assert in_short(book.commands) == {
        "Spring Tide": "mag water damaging*2 overcharged",
        "Slack Water": "mag healing*2 empowering:regen",
        "Boathook": "agl hindering:slow essential:raid",
    }
    assert (book.provisions, book.starting_provision, book.bio.notes) == ((), False, "")
    assert (book.style.name, book.style.flavour, book.bio.origin) == ("", "", "Saltmarsh Crossing")
    assert not any(each.critical for each in book.advancements)
    assert book.commands[0].flavour.endswith("to all enemies.")
    for left_out in ("Tell us about your item.", "1/1 beside Signature Command", "https://example.com/i/8Kq2.png"):
        assert left_out in said(loose_ends)


def test_a_command_that_kept_the_templates_name_is_still_imported():
    book, _ = read("novice.html", ("Command Description", "Grants Haste and Regen for 3 turns."))
    assert in_short(book.commands)[""] == "empowering:haste empowering:regen lingering"
    assert "commands.3.name" in found(book)


def test_a_veterans_book_keeps_its_signature_and_its_temporary_command():
    book, _ = read("advanced.html")
    assert {each.type: each.name for each in book.advancements if each.name} == {
        "signature": "Comet",
        "key_item": "Blasting Cap",
    }
    commands = in_short(book.commands)
    assert "Granite Fist" not in commands
    assert commands["Wake the Golem"] == "lingering quickening empowering:mine commanding(Granite_Fist,damaging*3)"
    assert commands["Comet"] == "str fire damaging*5"
    fist = book.commands[9].properties[-1].command
    assert (fist.stat, fist.element) == ("str", "earth") and fist.flavour.startswith("Only while")
    assert book.style.flavour.endswith("for +2 damage.")


@pytest.mark.parametrize(
    "outer, heading",
    [
        ("granting a third action. Commanding.", "Granite Fist"),
        ("granting a third action.", "Granite Fist (temporary)"),
    ],
)
def test_a_temporary_command_is_found_though_only_it_names_the_link(outer, heading):
    swaps = ("granting a third action and access to Granite Fist.", outer), (">Granite Fist<", f">{heading}<")
    assert (
        "commanding(Granite_Fist,damaging*3)" in in_short(read("advanced.html", *swaps)[0].commands)["Wake the Golem"]
    )


def test_a_veterans_untouched_row_is_dropped_only_if_the_count_has_no_room_for_it():
    unnamed = ("1/1 (Comet)", "1/1")
    assert "does not name the Signature" in said(read("advanced.html", unnamed)[1])
    book, _ = read("advanced.html", unnamed, ("</b> 30<", "</b> 29<"))
    assert len(book.advancements) == 29 and "signature" not in {each.type for each in book.advancements}


def test_a_bbcode_post_gives_the_whole_book():
    book, loose_ends = read("intermediate.txt")
    fighter = fighter_of(book, V1_4)
    assert (book.name, book.bio.calling, book.tier) == ("Corvin Ashgrove", "Lamplighter", "intermediate")
    assert (fighter.hp, fighter.ip, fighter.deck_slots, fighter.marks) == (45, 11, 6, {"light": 2, "grudge": 1})
    assert fighter.stats.dice() == {"str": 10, "mag": 12, "def": 6, "agl": 8}
    assert (fighter.weak, fighter.resist) == ({"water", "silence"}, {"fire", "panic"})
    assert in_short((*book.commands, *book.provisions)) == {
        "Flare Step": "agl essential:dodge empowering:haste",
        "Slow Burn": "mag fire damaging hindering:dot lingering",
        "Lantern Swing": "str fire damaging*3 hindering:stun resonant",
        "Healing Light": "mag healing*2 overcharged",
        "Snuff": "mag dark damaging*2",
        "Beacon": "mag light damaging*4 overcharged",
        "Lamp Oil": "fire damaging overcharged",
    }
    assert "Snuff" not in book.deck and book.style.name == "Wick and Flame"
    assert "“steals one positive condition from the target” was not understood" in said(loose_ends)
    assert book.bio.notes == '"I only burn what needs it."'


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: re.sub(r"\[/?b\]", "**", text),
        lambda text: re.sub(r"\[/?b\]", "", text),
        lambda text: re.sub(r"\[(/?[biu])\]", r"<\1>", text),
        lambda text: re.sub(r"\[/?\w+", lambda tag: tag[0].upper(), text),
    ],
)
def test_a_post_typed_another_way_reads_the_same(retyped):
    [(book, _)] = BOOKS.read_page(retyped(post("intermediate.txt")))
    assert book == read("intermediate.txt")[0]


def test_advancements_that_a_post_does_not_list_are_worked_out_from_its_totals():
    listed = "Advancements: HP+5, Command Deck x2, New Command x2, New Provision"
    book, loose_ends = read("plain.txt", (listed, "Deck slots: 4"))
    assert book == read("plain.txt")[0]
    assert "worked out from its totals" in said(loose_ends)


def test_commands_may_be_labelled_line_by_line():
    book, _ = read("labelled.txt")
    assert (book.name, book.style.name, book.bio.notes, found(book)) == ("MIRA VOSS", "Edge of Dawn", "", [])
    assert in_short((*book.commands, *book.provisions)) == {
        "Fire": "mag fire damaging*3",
        "Cure": "mag healing*3",
        "Shell Guard": "def essential:guard empowering:shell",
        "Haste": "empowering:haste overcharged lingering",
        "Bomb": "fire damaging*2",
    }


def test_commands_may_be_in_spoilers_or_a_table():
    book, _ = read("spoilers.txt")
    assert (book.provisions, book.bio.notes, found(book)) == ((), "", [])
    assert in_short(book.commands) == {
        "Big Hit": "str damaging*3",
        "Mend Wounds": "mag healing*3",
        "Zap": "mag thunder damaging*2 overcharged",
        "fireball": "mag fire damaging*3",
    }


def test_a_stat_block_may_be_a_list_or_one_line():
    knight, goblin, boss = (enemy for enemy, _ in read_stat_blocks(post("more-enemies.txt"), V1_4))
    assert (knight.actions, knight.immune, knight.notes) == (
        3,
        ("panic", "dark"),
        "Tactics: Goes for the healer first.",
    )
    assert list(in_short(knight.commands)) == ["Cleaving Arc", "Dread"]
    assert (goblin.name, goblin.hp, in_short(goblin.commands)) == ("Goblin", 12, {"Stab": "str damaging*2"})
    assert (boss.name, boss.hp, set(boss.stats.dice().values())) == ("Goblin Boss", 30, {8})


def test_two_posts_make_two_books():
    books = [book for book, _ in BOOKS.read_page(post("plain.txt") + "\n" + post("plain.txt", ("Wren", "Jay")))]
    assert [(each.name, len(each.provisions)) for each in books] == [("Wren Halloway", 1), ("Jay Halloway", 1)]


def test_stat_blocks_become_enemies():
    (lantern, none), (crab, loose_ends), (gate, _) = read_stat_blocks(post("enemies.txt"), V1_4)
    assert (lantern.name, lantern.hp, lantern.notes, none) == (
        "Bog Lantern",
        24,
        "A light that wants to be followed.",
        [],
    )
    assert (lantern.weak, lantern.immune, lantern.absorb) == (("wind",), ("stun", "poison"), ("fire",))
    assert in_short(lantern.commands) == {
        "Marsh Fire": "mag fire damaging*2 overcharged",
        "Lure": "mag hindering:berserk",
    }
    assert (crab.name, crab.hp, crab.reacts, crab.resist) == ("Mud Crab", 8, False, ("water",))
    assert crab.stats.dice() == {"str": 6, "mag": 4, "def": 8, "agl": 4}
    assert "“Regains 2 HP each turn while in water.” is kept in the notes" in said(loose_ends)
    assert (gate.name, gate.hp, gate.actions) == ("Sluice Gate", 1200, 0)


def test_too_long_a_post_is_refused():
    with pytest.raises(Refusal, match="more than 3,000 lines"):
        BOOKS.read_page("HP: 30\n" + "la\n" * 3_000)
    with pytest.raises(Refusal, match="more than 20 enemies"):
        read_stat_blocks("Rat\nHP: 3\n" * 21, V1_4)
    with pytest.raises(Refusal, match="more than 150,000 characters"):
        read_stat_blocks("Rat\nHP: 3\nCommands\nBite\n" + ("It bites, " * 100 + "\n") * 151, V1_4)


@pytest.mark.parametrize("name", ["Tactics", "Drops", "Absorb", "Absorb Life", "Weak Point"])
@pytest.mark.parametrize("shape", ["[b]{}[/b] (MAG, 3 CP)\nDeals HR+4 damage.", "{}: Deals HR+4 damage. MAG, 3 CP"])
def test_a_command_may_be_named_like_a_heading_or_a_label(name, shape):
    names = ["First", name, "Last"]
    [(book, _)] = BOOKS.read_page("Name: Kai\nHP: 30\nCommands\n" + "\n".join(map(shape.format, names)))
    assert in_short(book.commands) == dict.fromkeys(names, "mag damaging*3")


def test_an_affinity_may_go_by_another_name_and_an_unknown_one_gets_a_question():
    [(eel, problems)] = read_stat_blocks("Eel\nHP: 9\nWeak: Lightning, holy\nResist: Sonic", V1_4)
    assert (eel.weak, eel.resist) == (("thunder", "light"), ())
    [question] = [each.message for each in problems if each.path == "notes"]
    assert "Sonic" in question and "Which did you mean?" in question and "Thunder" in question


@pytest.mark.parametrize(("whom", "queries"), [("the party", 0), ("all party members", 0), ("its allies", 1)])
def test_an_enemy_may_harm_the_party(whom, queries):
    [(_, problems)] = read_stat_blocks(f"Eel\nHP: 9\nCommands\nShock: Deals HR damage to {whom}.", V1_4)
    assert sum(each.path == "commands.0" for each in problems) == queries
