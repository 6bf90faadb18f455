"""Prose and names mean on a forum or Discord what they meant here."""

import html
import re

import pytest

from combat.prose import prose_lines, read_prose, render_prose
from core.markup.escape import escape, link
from core.markup.flavours import Flavour
from core.markup.forum import write_lines
from tests.combat.forum.cast import block, strike
from tests.combat.tables import foe

ADDRESSES = [
    "https://e.org/@ash/a_b_c?x=1&y=2#top",
    "https://e.org/wiki/Orc_(folk)",
    "https://e.org/~ash/watch?v=ab_",
]


def copied(text, flavour, markup="markdown"):
    return "\n".join(prose_lines(text, markup, flavour))


@pytest.mark.parametrize("flavour", Flavour.values)
@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_arrives_as_it_was_typed(flavour, address):
    assert copied(f"See {address}, then.", flavour) == f"See {address}, then."
    assert copied(f"[url={address}]Map[/url]", flavour, "bbcode") == f"Map ({address})"
    assert copied(f"<{address}>", flavour) == address


@pytest.mark.parametrize("flavour", Flavour.values)
def test_an_address_carries_no_marks_and_calls_nobody(flavour):
    assert escape("https://e.org/[b]||*a*~~@everyone", flavour) == "https://e.org/%5Bb%5D%7C%7C%2Aa%2A%7E~%40everyone"
    assert escape("https://e.org/a*", flavour) in ("https://e.org/a*", r"https://e.org/a \*")
    assert escape("ash@e.org e.org/@ash a@everyone.b", flavour) == "ash@e.org e.org/@ash a@\u200beveryone.b"


def test_a_links_text_has_no_backslash():
    assert link("1. Rats & Co. #2", "/e/", "markdown") == "[1. Rats & Co. #2](/e/)"
    assert link("a](b) *c*", "/e/", "markdown") == r"a\](b) \*c\* ([link](/e/))"


@pytest.mark.parametrize(
    ("flavour", "expected"),
    [("markdown", "~~dead~~ alive"), ("smf", "[s]dead[/s] alive"), ("phpbb", "(struck out: dead) alive")],
)
def test_what_was_struck_out_stays_so(flavour, expected):
    assert copied("~~dead~~ alive", flavour) == copied("[s]dead [/s]alive", flavour, "bbcode") == expected


@pytest.mark.parametrize(
    ("text", "flavour", "expected"),
    [
        ("||He **lies**\nand *runs*||", "xenforo", "[spoiler]He [b]lies[/b]\nand [i]runs[/i][/spoiler]"),
        ("So ||one\n\ntwo|| then", "markdown", "So ||one\n\ntwo|| then"),
        ("||one||\n\n||two||", "markdown", "||one||\n\n||two||"),
        ("||one\ntwo||", "plain", "(Spoiler) one\ntwo"),
    ],
)
def test_one_spoiler_stays_one(text, flavour, expected):
    assert copied(text, flavour) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[b][spoiler=Plan]a[/b] SECRET[/spoiler]",
        "[b][spoiler][spoiler]a[/b][/spoiler] SECRET[/spoiler]",
        f"{'[quote]' * 20}[spoiler]SECRET[/spoiler]{'[/quote]' * 20}",
        "[spoiler][url=https://e.org/SECRET]a\nb[/url] SECRET[/spoiler] and on",
    ],
)
def test_a_spoiler_hides_its_words_however_it_is_nested(text):
    before = render_prose(text, "bbcode").html.rpartition("SECRET")[0]
    assert before.count("<details>") > before.count("</details>")
    for line in write_lines(read_prose(text, "bbcode"), "markdown", separable=True):
        assert "S" not in re.sub(r"\|\|.+?\|\|", "", line)


def test_a_sum_of_eight_is_no_smiley_in_plain_bbcode(table):
    assert "= 8\u200b)" in block(table.ash, table.ash.step("free_roll", notation="1d6+4", dice=[4]), "plain")


def test_a_sum_of_eight_is_no_smiley_on_smf(table):
    text = block(table.ash, table.ash.step("free_roll", notation="1d6+4", dice=[4]), "smf")
    assert "= 8)" in text and "8)" not in re.sub(r"\[nobbc\].*?\[/nobbc\]", "", text)
    assert escape("[/nobbc] :P", "smf") == "[nobbc]［/nobbc］ :P[/nobbc]"


def test_a_block_lists_only_those_in_the_post(table):
    twelfth = table.add(foe("Orc 12"))
    for bystander in ("Orc 1", "Fire", "Flare"):
        table.add(foe(bystander))
    text = block(table.ash, table.ash.step("command", twelfth, name="Flare"))
    assert re.findall(r"^\[b\](.*)\[/b\] HP", text, re.MULTILINE) == ["Ash", "Orc 12"]


def test_the_copied_prose_leaves_out_what_was_undone(table):
    strike(table, "A slip.")
    table.gm.step("undo")
    post = table.ash.step("end_turn", text="As meant.")["post"]
    page = table.ash.page(f"p/{post}/")
    assert html.unescape(re.search(r'data-copy="([^"]*)">Copy the prose', page)[1]) == "As meant."


def test_the_gm_copies_only_the_open_part_of_a_partly_secret_post(table):
    lurker = table.add(foe("Lurker"), hidden=True)
    for person in (table.ash, table.bea):
        person.step("end_turn")
    table.gm.step("strike", table.ash.id, actor=lurker)
    page = table.gm.page(f"p/{table.gm.step('end_turn', actor=lurker, text='It grins.')['post']}/")
    offered = " ".join(re.findall(r'data-copy="([^"]*)"', page))
    assert "incoming at Ash" in offered and "grins" not in offered and "Lurker" not in offered
