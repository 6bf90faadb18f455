import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.command.books.totals import fighter_of
from rules.command.editions import V1_4
from rules.problems import Refusal
from tests.rules.command.books.cast import BOOKS, found

PAGE = Path(__file__).with_name("template.html").read_text(encoding="utf-8")


def read(*swaps):
    page = PAGE
    for old, new in swaps:
        assert old in page
        page = page.replace(old, new)
    ((sheet, problems),) = BOOKS.read_page(page)
    return sheet, " ".join(each.message for each in problems)


def test_the_book_works_out_to_the_figures_on_the_page():
    sheet, _ = read()
    fighter = fighter_of(sheet, V1_4)
    assert (sheet.name, fighter.hp, fighter.ip, fighter.deck_slots) == ("Maëlle Thistledown", 40, 11, 3)
    assert fighter.stats.dice() == {"str": 8, "mag": 12, "def": 12, "agl": 4}
    assert (fighter.weak, fighter.resist, fighter.marks) == ({"fire", "slow"}, {"water", "stun"}, {"travels": 2})


def test_all_the_prose_is_kept_and_no_placeholder():
    sheet, said = read()
    assert sheet.commands[0].flavour == "She withdraws.\nIt is very dull for everyone else."
    assert sheet.style.flavour.endswith("hits.\n\n1 point: +2 to Guard.\n1 point: heals 2 on a Charge.")
    assert sheet.mark_notes == {"travels": "She has crossed the whole garden."}
    assert (sheet.bio.calling, sheet.bio.role, sheet.bio.alignment) == ("Snail knight", "", "")
    assert sheet.bio.notes == "Her first quest (https://example.com/thread)"
    assert "upload a portrait at Finish. The page shows https://example.com/snail.png" in said


def test_only_the_properties_are_left_to_pick_and_every_assumption_is_listed():
    sheet, said = read()
    assert found(sheet) == ["commands.0.properties", "commands.1.properties", "provisions.0.properties"]
    assert [(each.stat, each.mastered) for each in sheet.commands] == [("def", False), ("mag", True)]
    for assumption in ("read as Mastered", "MAG is assumed", "no tier or post count", "paired in the order"):
        assert assumption in said


@pytest.mark.parametrize(
    "retyped",
    [
        lambda page: page.replace("\n", "\r\n"),
        lambda page: page.replace("\n", ""),
        lambda page: page.replace("<b>", "<b\n>").replace("div class", "DIV\n  CLASS"),
        lambda page: page.replace("</p>", ""),
        lambda page: page.replace(":</b> ", "</b> :&nbsp;").replace("<b>", "<strong>").replace("</b>", "</strong>"),
        lambda page: re.sub(r"<b>(?!Portrait).*?</b>", lambda label: label[0].lower(), page).replace(" d8", " D8"),
    ],
)
def test_a_page_typed_another_way_reads_the_same(retyped):
    tidy = [sheet for sheet, _ in BOOKS.read_page(PAGE)]
    other = [sheet for sheet, _ in BOOKS.read_page(retyped(PAGE))]
    assert str(other).replace(" : ", ": ") == str(tidy)


def test_two_books_share_a_page():
    sheets = [sheet for sheet, _ in BOOKS.read_page(PAGE + PAGE.replace("Maëlle", "Bram"))]
    assert [(each.name, len(each.commands)) for each in sheets] == [("Maëlle Thistledown", 2), ("Bram Thistledown", 2)]


def test_hp_that_no_advancements_explain_is_reported():
    sheet, said = read(("</b> 40", "</b> 42"))
    assert fighter_of(sheet, V1_4).hp == 30
    assert "cannot be matched to its HP (42)" in said


def test_what_cannot_be_read_is_kept_in_the_notes():
    sheet, said = read(("Fire, Slow", "Fire, Salt"), ("The Travels", "The Cabbage"))
    assert "Weaknesses: Salt" in sheet.bio.notes
    assert "She has crossed the whole garden." in sheet.bio.notes
    assert said.count("could not be read") == 2


def test_a_page_without_the_template_holds_no_books():
    assert BOOKS.read_page("<p>Hello</p>") == BOOKS.read_page("https://example.com") == []


def test_deep_markup_is_read_and_too_large_a_page_is_refused():
    assert read(("Crisp", "<i>" * 3000 + "Crisp"))[0].provisions[0].flavour == "Crisp and restoring."
    with pytest.raises(Refusal, match="more than 10 books"):
        BOOKS.read_page(PAGE * 11)
    with pytest.raises(Refusal, match="more than 20,000 tags"):
        BOOKS.read_page(PAGE + "<br>" * 20_000)


SCRAPS = st.sampled_from(["", "99/99", "9" * 30, "</div>", "<![", "&#0;", "&#xD800;", ":", '<div class="stats">'])


@settings(max_examples=120)
@given(st.lists(st.tuples(st.integers(0, len(PAGE)), st.integers(0, 80), SCRAPS | st.text(max_size=8)), max_size=8))
def test_a_damaged_page_is_read_or_refused_by_name(damage):
    page = PAGE
    for start, length, scrap in damage:
        page = page[:start] + scrap + page[start + length :]
    try:
        sheets = [sheet for sheet, _ in BOOKS.read_page(page)]
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(BOOKS.check(sheet).totals["hp"] >= 30 for sheet in sheets)
