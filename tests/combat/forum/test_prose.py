import html
import re

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.prose import prose_lines, render_prose

SIGNS = [
    *"*_`~>#-|\\[]()<&!:@\n\t ",
    *["\n\n", "    ", "||", "**", "```", "1. ", "- ", "](", "]: ", "<div ", "<!--", "<script>", "\r", "\u2028"],
    *(f"[{end}{tag}]" for tag in ("b", "I", "quote", "spoiler", "list", "code", "url", "h1", "x") for end in ("", "/")),
    *["[*]", "[hr]", "[quote=", "[spoiler=", "[plain]", "[/PLAIN]", "[nobbc]", "[img]", "[/img]", " https://e.org/a "],
]
PROSE = st.lists(st.sampled_from([*SIGNS, *[None] * 15]), max_size=30).map(
    lambda parts: "".join(f"word{place}z" if part is None else part for place, part in enumerate(parts))
)
MARKUPS = st.sampled_from(["markdown", "bbcode"])


def drawn(text, markup):
    return render_prose(text, markup).html.replace(' rel="nofollow noopener noreferrer"', "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*Ash* **runs**\nand ~~falls~~", "<p><em>Ash</em> <strong>runs</strong><br>and <s>falls</s></p>"),
        ("a\n\n~~~\n\n*b*", "<p>a</p><p>~~~</p><p><em>b</em></p>"),
        ("~Can you hear me?~ `~a~`", "<p>~Can you hear me?~ <code>~a~</code></p>"),
        ("a\n---\nb\n===", "<p>a</p><hr><p>b<br>===</p>"),
        ("# The Ford", "<p><strong>The Ford</strong></p>"),
        ("||He lies||", "<details><summary>Spoiler</summary>He lies</details>"),
        ("`a || b || c`", "<p><code>a || b || c</code></p>"),
        ("<sigh> *Fine.*", "<p>&lt;sigh&gt; <em>Fine.</em></p>"),
        ("[Ash]: Run!", "<p>[Ash]: Run!</p>"),
        ("[laughs](quietly)", "<p>[laughs](quietly)</p>"),
        ("    She *waits*.", "<p>    She <em>waits</em>.</p>"),
        (
            "![map](http://e.org/m)",
            '<p><a class="picture" href="http://e.org/m">Show a picture from e.org: map</a></p>',
        ),
        ("See https://e.org/a.", '<p>See <a href="https://e.org/a">https://e.org/a</a>.</p>'),
    ],
)
def test_markdown_as_people_type_it(text, expected):
    assert drawn(text, "markdown") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[B]a[i]b[/b]c[/i]", "<strong>a<em>b</em></strong><em>c</em>"),
        ("[s]he said [sic] [glow]so[/glow]", "[s]he said [sic] [glow]so[/glow]"),
        ('[SPOILER="Plan"]Run[/SPOILER]', "<details><summary>Plan</summary>Run</details>"),
        ('[quote="Bea, post: 4, member: 2"]\nGo\n[/quote]', "<blockquote><strong>Bea:</strong><br>Go</blockquote>"),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("[color=red][size=5]Hot[/size][/color]", '<span class="hue-0"><span class="size-large">Hot</span></span>'),
        ("[code][b]x[/b][/code]", "<pre>[b]x[/b]</pre>"),
        ("[url=javascript:x]a[/url]", "[url=javascript:x]a[/url]"),
        (
            "[img]https://e.org/m.png[/img]",
            '<a class="picture" href="https://e.org/m.png">Show a picture from e.org</a>',
        ),
    ],
)
def test_bbcode_as_people_type_it(text, expected):
    assert drawn(text, "bbcode") == expected


@given(PROSE, MARKUPS)
def test_no_word_is_lost_and_nothing_can_dress_as_a_roll(text, markup):
    page = drawn(text, markup)
    for word in re.findall(r"word\d+z", text):
        assert word in html.unescape(page)
        assert word in "".join(prose_lines(text, markup, "plain"))
    for name, rest in re.findall(r"<(\w+)([^>]*)>", page):
        assert name not in ("script", "img", "div", "span", "h1")
        assert re.fullmatch(r'( href="https?://[^"]*"| start="\d+")?', rest)


@given(PROSE, MARKUPS)
def test_prose_for_a_forum_has_only_our_own_marks(text, markup):
    tags = {tag for _, tag, _, _ in bbcode.Parser().tokenize("\n".join(prose_lines(text, markup, "phpbb"))) if tag}
    assert tags <= {"b", "i"}
    lines = prose_lines(text, markup, "markdown")
    assert not any(len(line.splitlines()) > 1 or re.search("@(?!\u200b)", line) for line in lines)
    assert set(re.findall(r"<(\w+)", MarkdownIt().render("\n".join(lines)))) <= {"p", "strong", "em", "br"}


@pytest.mark.parametrize("markup", ["markdown", "bbcode"])
@pytest.mark.parametrize(
    ("start", "end"), [(">", ""), ("- ", ""), ("[quote]", "[/quote]"), ("[b][i]", "[/b][/i]"), ("||", "")]
)
def test_the_longest_deepest_prose_keeps_its_words_and_a_bounded_size(markup, start, end):
    times = 49_990 // len(start + end)
    page = drawn(f"{start * times}heart{end * times}", markup)
    assert "heart" in page and len(page) < 600_000 and page.count("<blockquote>") <= 16


def test_a_preview_is_in_the_writers_markup_and_stores_nothing(table):
    before = table.ash.log()
    assert table.ash.browser.post("/preview/", {"text": "*Hi*"}).text == "<p><em>Hi</em></p>"
    assert table.ash.api.post("/api/preview/", {"text": "[i]Hi[/i]", "markup": "bbcode"}).json() == {
        "html": "<em>Hi</em>"
    }
    assert "at most 50,000" in table.ash.browser.post("/preview/", {"text": "a" * 50_001}).text
    assert table.ash.log() == before
