"""Colours, sizes, tables and the rest of what roleplayers type, in either markup."""

import html
import re
from importlib import import_module

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.models import Step
from combat.prose import prose_lines, read_prose, render_prose
from core.markup.flavours import Flavour
from core.markup.html import CLEANER, write_html
from core.markup.toolbar import toolbar
from tests.combat.tables import soup_of, text_of

EITHER = pytest.mark.parametrize("markup", ["markdown", "bbcode"])
PAIRS = ["b", "color=red", "size=6", "center", "ooc", "table", "tr", "td", "quote", "list", "h1", "url=e.org", "dohtml"]
SIGNS = [
    *(f"[{tag}]" for tag in PAIRS),
    *(f"[/{tag.partition('=')[0]}]" for tag in PAIRS),
    *["[*]", "[hr]", "[img]e.org/a[/img]", "\n", "\n\n", "\n> ", "\n- ", "**", " | ", "\n|-|-|\n", '"', " "],
]
TANGLE = st.lists(st.sampled_from(SIGNS), max_size=12)


def drawn(text, markup, colour=""):
    return soup_of(render_prose(text, markup, colour).html)


@EITHER
@pytest.mark.parametrize(
    ("text", "selector", "words"),
    [
        ("[COLOR='Navy']a[/color] b", ".hue-16", "a"),
        ("[colour=00f]a[/color]", ".hue-16", "a"),
        ("[color=rgb(0, 0, 255)]a[/color]", ".hue-16", "a"),
        ("[color=hsl(0, 900%, 50%)]a[/color]", ".hue-0", "a"),
        ("[color=red]a [color=white]b[/color][/color]", ".ink", "b"),
        ("[size=85]a[/size] [size=3]b[/size]", ".size-small", "a"),
        ("[size=900px]a[/size]", ".size-huge", "a"),
        ("[align=Right]a[/align]", ".to-right", "a"),
        ("a [ooc]back soon[/ooc]", ".ooc", "back soon"),
        ("[table=1]\n[tr]\n[th]a[/th]\n[td width=3]b[/td][/tr]\n[/table]", "table tr > th + td", "b"),
        ("[table]\na | b\nc | [b]d[/b]\n[/table]", "tr + tr > td + td", "d"),
        ("[list]\n[*]a\n[*]b\n[/list]", "ul > li + li", "b"),
        ("[url=example.org]a[/url]", "a[href='https://example.org']", "a"),
        ("[url]www.e.org/a_b_c[/url]", "a[href='https://www.e.org/a_b_c']", "www.e.org/a_b_c"),
        ("[spoiler=[color=red]title[/color]]body[/spoiler]", "details", "titlebody"),
        ("[spoiler=a [ b]body[/spoiler]", "details", "a [ bbody"),
        ("[code]*a* [b]b[/b][/code]", "pre", "*a* [b]b[/b]"),
    ],
)
def test_a_tag_works_in_both_markups(markup, text, selector, words):
    page = drawn(text, markup)
    assert [text_of(each) for each in page.select(selector)] == [words] and "[/" not in page.text.replace(words, "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[color=red]a\n\nb[/color] c", '<p><span class="hue-0">a</span></p><p><span class="hue-0">b</span> c</p>'),
        ('[color=red]**"Hi"**[/color]', '<p><span class="hue-0"><strong>"Hi"</strong></span></p>'),
        ("[quote]\n- a\n[/quote]\nb", "<blockquote><ul><li>a</li></ul></blockquote><p>b</p>"),
        (r"`[b]a[/b]` \[i]b[/i]", "<p><code>[b]a[/b]</code> [i]b[/i]</p>"),
        ("[color=x;position:fixed]a[/color]", "<p>a</p>"),
        ("[b]a[/b]⸬&#xFDD1;7⸬", "<p><strong>a</strong>⸬\ufffd7⸬</p>"),
    ],
)
def test_bbcode_and_markdown_together(text, expected):
    assert render_prose(text, "markdown").html == expected


@pytest.mark.parametrize(
    "text",
    [
        "`[spoiler]butler[/spoiler]`",
        "It`s the [spoiler]butler[/spoiler], isn`t it?",
        "It`s [spoiler]the butler`s doing[/spoiler]",
        "[spoiler]The butler`s doing[/spoiler], isn`t it?",
    ],
)
def test_backticks_do_not_show_a_spoiler(text):
    page = drawn(text, "markdown")
    assert "butler" in "".join(each.extract().text for each in page.select("details"))
    assert "butler" not in page.text


def test_a_spoilers_tags_can_still_be_shown_as_code():
    page = drawn("Type `[spoiler]` and `[/spoiler]`:\n```\n[spoiler]so[/spoiler]\n```", "markdown")
    assert [each.text.strip() for each in page.select("code, pre")] == [
        "[spoiler]",
        "[/spoiler]",
        "[spoiler]so[/spoiler]",
    ]


def test_a_markdown_table_keeps_its_spoilers_and_every_cell():
    page = drawn("| a | b |\n|---|--:|\n| ||c|| | d |", "markdown")
    assert (page.select_one("td details").text, page.select_one("td.to-right").text) == ("Spoilerc", "d")
    assert "spare" in drawn("| a |\n|---|\n| b | spare |", "markdown").text


@EITHER
def test_a_template_in_html_reads_as_its_text(markup):
    text = (
        "[dohtml]<style>.x{color:red}</style>\n<div class='lines' style='position:fixed' onclick='go()'>\n"
        "<div>Ash</div><p>She <b>runs</b>\n &amp; hides.<script>go()</script></p>"
        "<details><summary>Plan</summary>Flee</details><img src='https://e.org/a.png' onerror='go()'></div>[/dohtml]"
    )
    page = drawn(text, markup)
    assert list(page.stripped_strings) == [
        "Ash",
        "She",
        "runs",
        "& hides.",
        "Plan",
        "Flee",
        "Show a picture from e.org",
    ]
    assert page.details.text == "PlanFlee" and not re.search("go|style|lines|<img", str(page))


@EITHER
def test_every_button_of_the_toolbar_does_something(markup):
    for tool in toolbar(markup):
        text = tool.before.replace("{}", "red") + tool.sample + tool.after
        page = drawn(text, markup)
        assert page.select(":not(p)") and not re.search(r"[\[*|>]", page.text), tool.id


@settings(max_examples=300)
@given(TANGLE, TANGLE, TANGLE, st.sampled_from(["markdown", "bbcode"]))
def test_no_tangle_leaves_the_box_opens_a_spoiler_or_loses_a_word(before, inside, after, markup):
    inside = [sign for sign in inside if "dohtml" not in sign]
    text = f"one {''.join(before)} [spoiler]{''.join(inside)} SECRET [/spoiler] {''.join(after)} two"
    written = write_html(read_prose(text, markup, "#ff0000"))
    # A browser's parser finds nothing to mend, and the cleaner nothing to take out.
    assert re.findall(r"</?\w+", CLEANER.clean(written)) == re.findall(r"</?\w+", written)
    ahead = written.partition("SECRET")[0]
    assert ahead.count("<details>") > ahead.count("</details>")
    assert {"one", "SECRET", "two"} <= set(re.findall(r"\w+", html.unescape(written)))
    assert "SECRET" not in re.sub(r"(?s)\|\|.+?\|\|", "", "\n".join(prose_lines(text, markup, "markdown")))
    for flavour in (Flavour.XENFORO, Flavour.GAMERSPLANE):
        assert (
            drawn("\n".join(prose_lines(text, markup, flavour)), "bbcode")
            .find(string=re.compile("SECRET"))
            .find_parent("details")
        )


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ('"Go," she said. He is 6" tall. “*Now*!”', ['"Go,"', "“Now!”"]),
        ('«Oui» 「はい」 "and on\nnot this', ["«Oui»", "「はい」", '"and on']),
        ('> "Theirs"\n\n`"code"` [color=blue]"blue"[/color]', []),
    ],
)
def test_speech_is_what_stands_between_quotation_marks(text, spoken):
    assert [each.text.strip() for each in drawn(text, "markdown", "#ff0000").select(".hue-0")] == spoken


def test_prose_that_is_already_stored_is_drawn_again(table):
    seq = table.ash.step("post", text="[spoiler]He lies.[/spoiler]")["seq"]
    Step.objects.filter(seq=seq).update(html="<p>[spoiler]He lies.[/spoiler]</p>")
    import_module("combat.forum.migrations.0005_redraw_prose").redraw(apps, None)
    assert table.bea.soup().select_one(".prose details").text == "SpoilerHe lies."
