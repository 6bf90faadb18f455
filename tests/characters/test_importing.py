"""Books in and out."""

import json

import bbcode
import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Profile
from characters import book_export, book_import
from characters.builder.buttons import press
from characters.builder.form import key_of, walk
from characters.builder.paths import put
from characters.models import Book
from rules.fields import Field
from rules.forms import Edits
from rules.problems import Refusal
from rules.registry import game_of, games
from rules.storage import dump
from tests.characters.cast import FLARE, HOSTILE, PIP, picture, words
from tests.characters.factories import BookFactory

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=20)
TEMPLATE = """[dohtml]<div class="cinema-placeholder">
<div class="bio"><p><b>Name:</b> {}</p></div>
<div class="stats"><p><b>STR:</b> d4</p><p><b>MAG:</b> d12</p><p><b>DEF:</b> d8</p><p><b>AGL:</b> d10</p></div>
<div class="commands"><div class="command">Glimmer</div><div class="command-details">A café’s lamp gutters.</div>
<div class="command-stats">CP: 3 | Stat: MAG</div></div>
</div>[/dohtml]"""


@st.composite
def built_books(draw):
    """Whatever some typing and pressing in the builder makes of a blank or an example."""
    game = draw(st.sampled_from(list(games().values())))
    sheets = game.books
    sheet = draw(st.sampled_from([sheets.blank("Blank"), *sheets.examples()]))
    for _ in range(draw(st.integers(0, 8))):
        page = draw(st.sampled_from(sheets.pages(sheet)))
        items = list(walk(sheets.form(sheet, page.id)))
        menus = [item for item in items if isinstance(item, Edits)]
        buttons = [f"edit {key_of(menu, edit)}" for menu in menus for edit in menu.edits if not edit.reason]
        fields = [item.name for item in items if isinstance(item, Field) and item.kind in ("text", "prose")]
        if buttons:
            sheet = press(sheets, sheet, page, draw(st.sampled_from(buttons)), "").sheet
        elif fields:
            sheet = put(sheets, sheet, draw(st.sampled_from(fields)), draw(TEXT))
    return game, put(sheets, sheet, "name", draw(TEXT))


@settings(max_examples=60)
@given(built_books())
def test_json_comes_back_as_it_left(built):
    game, sheet = built
    book = Book(ruleset=game.id, name=sheet.name, sheet=dump(sheet))
    assert book_import.read(book_export.export(book, book, "json"), game_of("aimhack")) == [(game, sheet, [])]


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*'{}[],:"1 ', '"sheet"', '"name"', '"ruleset"', "null", "<div>", "\\ud800"])))
def test_any_text_is_read_or_refused_in_words(pieces):
    try:
        assert book_import.read("".join(pieces), game_of("command-1.4"))
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_uploaded_template_keeps_its_prose_and_lists_what_to_choose(client_for, ana, encoding):
    upload = SimpleUploadedFile("book.html", TEMPLATE.format("Zoë").encode(encoding))
    page = words(client_for(ana).post("/books/import/", {"file": upload}, follow=True))
    assert (Book.objects.get().name, Book.objects.get().parsed.commands[0].flavour) == ("Zoë", "A café’s lamp gutters.")
    assert "To look over" in page and "Glimmer" in page


@pytest.mark.parametrize("content", [TEMPLATE.format("Z\0e").encode(), picture(form="PNG"), picture()], ids=len)
def test_a_file_that_is_not_text_is_refused_as_that(client_for, ana, content):
    answer = words(client_for(ana).post("/books/import/", {"file": SimpleUploadedFile("book.html", content)}))
    assert "That file is not text. It may be a picture" in answer
    assert "NUL" not in answer


def test_json_may_come_in_a_code_fence(api_for, ana):
    pasted = {"text": f"```json\n{json.dumps(PIP)}\n```"}
    assert api_for(ana).post("/api/books/import/", pasted).json()["books"][0]["name"] == "Pip"


def test_the_list_of_choices_can_be_put_away(client_for, api_for, ana):
    [book] = api_for(ana).post("/api/books/import/", {"text": TEMPLATE.format("Zoë")}).json()["books"]
    assert book["loose_ends"]
    assert "To look over" not in words(client_for(ana).post(f"/books/{book['id']}/loose-ends/", follow=True))


def test_two_books_on_a_page_make_two_drafts(client_for, ana):
    client_for(ana).post("/books/import/", {"text": TEMPLATE.format("Ash") + TEMPLATE.format("Elm")})
    assert sorted(Book.objects.values_list("name", flat=True)) == ["Ash", "Elm"]


def test_an_imported_book_is_only_a_draft(api_for, ben, approved):
    text = api_for(None).get(f"/api/books/{approved.id}/export/").text
    [copy] = api_for(ben).post("/api/books/import/", {"text": text}).json()["books"]
    assert (copy["approved"], copy["sheet"]) == (None, json.loads(msgspec.json.encode(approved.parsed)))


@pytest.mark.parametrize(
    "text, cause",
    [
        ("Just some words.", "No command book"),
        ('{"name": "Pip"', "cannot be read"),
        ('{"format": 99, "sheet": {}}', "newer Turnpost"),
        ('{"ruleset": "chess", "sheet": {}}', "no ruleset “chess”"),
        (json.dumps([PIP] * 21), "20 books at most"),
    ],
    ids=range(5),
)
def test_a_refused_paste_says_why_and_stays_in_its_box(client_for, ana, text, cause):
    page = words(client_for(ana).post("/books/import/", {"text": text}))
    assert cause in page and text in page
    assert not Book.objects.exists()


def test_bbcode_uses_three_tags_and_none_of_the_players(client_for, ana):
    book = BookFactory(
        owner=ana, data=PIP | {"name": HOSTILE, "commands": [FLARE | {"flavour": "[color=red]Hot\n[quote]"}]}
    )
    text = client_for(ana).get(f"/books/{book.id}/export/?as=bbcode").text
    assert {tag for _, tag, _, _ in bbcode.Parser().tokenize(text) if tag} == {"b", "i", "url"}
    assert text.count("[b]") == text.count("[/b]")
    assert "Flare" in text and "@everyone" not in text


def test_bbcode_is_for_the_readers_forum(client_for, ana):
    Profile.objects.create(user=ana, flavour="smf")
    book = BookFactory(owner=ana, data=PIP | {"name": "Pip [the Small]"})
    assert "[nobbc]Pip [the Small][/nobbc]" in client_for(ana).get(f"/books/{book.id}/export/?as=bbcode").text


def test_markdown_has_each_command_with_its_flavour(api_for, ana, pip):
    text = api_for(ana).get(f"/api/books/{pip.id}/export/?as=Markdown").text
    assert "**Flare** (3 CP, MAG, Fire" in text and "*A wick catches.*" in text


def test_an_unknown_form_is_refused(api_for, ana, pip):
    assert api_for(ana).get(f"/api/books/{pip.id}/export/?as=pdf").status_code == 400


def test_a_book_from_a_coloured_block_in_discord_loses_its_colour_codes():
    post = "```ansi\n\x1b[1;31mName:\x1b[0m Wren\x07\nTitle: \x1b[32mThe [Red]\x1b[0m Courier\nHP 35\nSTR d8\n```"
    [(_, sheet, _)] = book_import.read(post, game_of("command-1.4"))
    assert sheet.name == "Wren" and '"The [Red] Courier"' in dump(sheet)
    assert "u001b" not in dump(sheet) and "ansi" not in dump(sheet)
