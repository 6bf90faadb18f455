"""Building a sheet through the form, with scripts off and by the live check."""

import msgspec
import pytest

from characters.builder.buttons import press
from characters.builder.form import key_of, walk
from characters.models import Book
from rules.forms import Edits
from rules.registry import games
from tests.characters.cast import ORC, OVERSPENT, Tab, soup, words
from tests.characters.factories import BookFactory, EnemyFactory


@pytest.fixture
def tab(client_for, ana, pip):
    return lambda page="character", opened="": Tab(client_for(ana), pip, page, opened)


def slots(response):
    return {one["hx-swap-oob"].removeprefix("innerHTML:#") for one in soup(response).select("[hx-swap-oob]")}


def test_a_new_book_is_in_the_sites_own_ruleset(client_for, ana, settings):
    settings.DEFAULT_RULESET = "aimhack"
    client_for(ana).post("/books/new/", {"name": "Coco"})
    assert (Book.objects.get().ruleset, Book.objects.get().name) == ("aimhack", "Coco")


def test_a_double_click_on_start_makes_one_book_from_the_example(client_for, ana):
    example = games()["command-1.4"].books.examples()[0]
    browser = client_for(ana)
    drawn = {one["name"]: one["value"] for one in soup(browser.get("/books/new/")).select("main [type=hidden]")}
    for _ in range(2):
        browser.post("/books/new/", drawn | {"example": example.name})
    assert Book.objects.get().parsed == example


def test_an_overlong_first_name_is_handed_back(client_for, ana):
    answer = client_for(ana).post("/books/new/", {"name": "x" * 101})
    assert answer.status_code == 400 and soup(answer).find(id="name")["value"] == "x" * 101


def test_going_on_saves_the_page(tab):
    character = tab()
    character.press("go commands", {"name": "Pippa", "posts": "1,200"})
    assert (character.sheet.name, character.sheet.posts) == ("Pippa", 1200)
    assert character.page.select_one("[aria-current=step]").text.strip() == "Commands"


def test_a_word_in_a_number_loses_nothing(tab):
    character = tab()
    answer = character.press("go commands", {"name": "Pippa", "posts": "lots"})
    assert "Post count must be a whole number" in words(answer)
    assert (character.values["posts"], character.sheet.name) == (["lots"], "Pippa")


@pytest.mark.parametrize(
    "typed", [{"name": "x" * 101}, {"posts": "9" * 5000}, {"posts": "-1"}, {"tier": "mythic"}], ids=len
)
def test_what_a_sheet_cannot_hold_stays_on_the_page(tab, typed):
    character = tab()
    before = character.sheet
    assert "Not saved." in words(character.press("save", typed))
    [(name, text)] = typed.items()
    assert (character.values[name], character.sheet) == ([text], before)


def test_a_problem_is_beside_the_thing_it_is_about(client_for, ana):
    commands = Tab(client_for(ana), BookFactory(owner=ana, data=OVERSPENT), "commands")
    assert "Flare" in commands.page.select_one(".notice.error").find_parent(class_="group").text
    assert "to fix" in commands.page.select_one("[aria-current=step]").text


def test_a_renamed_command_stays_in_the_deck(tab):
    commands = tab("commands", "commands.0")
    commands.type({"commands.0.name": "Blaze"})
    assert commands.sheet.deck == ("Blaze",)


def test_a_choice_can_be_emptied(tab):
    commands = tab("commands", "commands.0")
    commands.press("save", {"commands.0.element": ""})
    assert commands.sheet.commands[0].element is None


def test_the_last_tick_can_be_taken_away(tab):
    deck = tab("deck")
    deck.press("save", {"deck": []})
    assert deck.sheet.deck == ()


def test_a_removed_command_can_be_brought_back(tab):
    commands = tab("commands")
    before = commands.sheet
    assert "Removed Flare" in words(commands.press("remove commands.0"))
    assert [command.name for command in commands.sheet.commands] == ["Mend"]
    commands.press("undo")
    assert commands.sheet == before


def test_a_style_replaced_by_a_ready_made_one_can_be_brought_back(tab):
    style = tab("style")
    style.press(style.page.select_one(".menu button")["value"], {"style.name": "My own"})
    assert style.sheet.style.features
    style.press("undo")
    assert (style.sheet.style.name, style.sheet.style.features) == ("My own", ())


def test_what_was_typed_before_undo_stays_with_its_own_command(tab):
    commands = tab("commands")
    commands.press("remove commands.0")
    commands.press("undo", {"commands.0.flavour": "Warm hands."})
    assert [command.flavour for command in commands.sheet.commands] == ["A wick catches.", "Warm hands."]


def test_what_was_typed_in_a_style_that_is_undone_is_handed_back(tab):
    style = tab("style")
    style.press(style.page.select_one(".menu button")["value"], {"style.name": "My own"})
    assert "Style name: Tallow" in words(style.press("undo", {"style.name": "Tallow"}))
    assert style.sheet.style.name == "My own"


def test_a_moderators_comment_leads_to_its_command(client_for, mod, waiting, tab):
    client_for(mod).post(f"/books/{waiting.id}/review/1/", {"verdict": "send_back", "comment:commands.1": "Of what?"})
    assert "page=commands&open=commands.1" in tab().page.select_one(".comment a")["href"]


def test_a_commands_chart_has_its_numbers_as_text(tab):
    chart = tab("commands", "commands.0").page.select_one("figure")
    assert len(chart.select("rect")) == len(chart.select("li")) > 1
    assert chart.select_one("li").text.endswith("%")


def test_a_problem_links_to_its_rule_and_from_the_last_step_to_its_field(client_for, ana):
    client = client_for(ana)
    mend, rule = Tab(client, BookFactory(owner=ana, data=OVERSPENT), "finish").page.select(".notice.error a")
    assert client.get(rule["href"]).status_code == 200
    assert soup(client.get(mend["href"])).select_one("#here .notice.error")


def test_properties_are_added_and_put_in_order(tab):
    commands = tab("commands", "commands.1")
    commands.press("remove commands.1.properties.0")
    commands.press(commands.button("Hindering"))
    commands.press("up commands.1.properties.2")
    assert [one.type for one in commands.sheet.commands[1].properties] == ["healing", "hindering", "healing"]


def test_a_double_click_removes_one_command(tab):
    commands = tab("commands")
    assert [commands.send("remove commands.0").status_code for _ in range(2)] == [200, 200]
    assert [command.name for command in commands.sheet.commands] == ["Mend"]


def test_a_second_tab_overwrites_nothing_and_is_given_its_words_back(tab):
    first, second = tab("commands"), tab("commands", "commands.0")
    first.press("remove commands.0")
    assert second.type({"commands.0.flavour": "An hour's writing."}).status_code == 409
    assert "An hour's writing." in words(second.press("reload"))
    assert [(one.name, one.flavour) for one in second.sheet.commands] == [("Mend", "")]


def test_a_button_after_a_live_check_whose_answer_was_lost_is_not_stale(tab):
    character = tab()
    drawn = dict(character.values)
    character.type({"name": "Pippa"})
    character.values = drawn
    assert character.press("go deck", {"name": "Pippa II"}).status_code == 200
    assert character.sheet.name == "Pippa II"


def test_the_live_check_sends_only_what_changed(tab):
    assert slots(tab().type({"name": "Pippa"})) == {"sheet-name", "saved", "stamp", "undo"}


def test_the_live_check_takes_back_a_mended_typo(tab):
    character = tab()
    [notes] = [slot for slot in slots(character.type({"posts": "x"})) if slot.startswith("notes")]
    mended = character.type({"posts": "0"})
    assert notes in slots(mended) and "Not saved" not in words(mended)


def test_an_answer_that_changes_another_field_redraws_that_one(tab):
    redrawn = soup(tab().type({"stats.str": "12"}))
    assert redrawn.select_one("[name='stats.mag'][checked]")["value"] == "4"


def test_a_group_does_not_fold_away_while_it_is_being_typed_in(client_for, ana):
    orc = Tab(client_for(ana), EnemyFactory(owner=ana, data=ORC | {"style": {"name": "Brute"}}))
    orc.press("save", {"style.name": ""})
    assert "style.name" in orc.values


@pytest.mark.parametrize("kind", ["books", "npcs"])
@pytest.mark.parametrize("ruleset", games())
def test_saving_an_untouched_page_changes_nothing(client_for, ana, ruleset, kind):
    sheets = getattr(games()[ruleset], kind)
    client, make = client_for(ana), BookFactory if kind == "books" else EnemyFactory
    for sheet in (sheets.blank("Blank"), *sheets.examples()[-1:]):
        draft = make(owner=ana, data=msgspec.to_builtins(sheet), ruleset=ruleset)
        for page in sheets.pages(sheet):
            page_tab = Tab(client, draft, page.id)
            assert page_tab.send("save").status_code == 200
            assert page_tab.sheet == sheet


@pytest.mark.parametrize("ruleset", games())
def test_every_button_that_is_offered_works(ruleset):
    for sheets in (games()[ruleset].books, games()[ruleset].npcs):
        sheet = (sheets.examples() or [sheets.blank("Blank")])[0]
        for page in sheets.pages(sheet):
            for menu in (item for item in walk(sheets.form(sheet, page.id)) if isinstance(item, Edits)):
                assert len({key_of(menu, edit) for edit in menu.edits}) == len(menu.edits)
                for edit in (edit for edit in menu.edits if edit.how == "append" and not edit.reason):
                    assert press(sheets, sheet, page, f"edit {key_of(menu, edit)}", "").sheet != sheet
