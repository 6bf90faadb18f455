"""Users' text stays text, as judged by real BBCode and Markdown parsers."""

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core.markup.escape import bold, escape

PIECES = [*"*_`~|<>[]()#&-+=!\\\n .1a", "[/b]", "[b]", "[url=x]", "    ", "&amp;", "<b>", "1.", "---", "```", "\r"]
TRICKY = st.lists(st.sampled_from(PIECES)).map("".join)


@given(TRICKY)
def test_markdown_reads_as_the_text_itself(text):
    tokens = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(escape(text, "markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    assert "".join("".join(child.content for child in inline if child.type == "text").split()) == "".join(text.split())


@given(TRICKY, st.sampled_from(["plain", "command", "phpbb", "gamersplane"]))
def test_a_forum_with_no_way_to_quote_finds_no_tag(text, forum):
    kinds = {token[0] for token in bbcode.Parser().tokenize(escape(text, forum))}
    assert not kinds & {bbcode.Parser.TOKEN_TAG_START, bbcode.Parser.TOKEN_TAG_END}


def test_a_forum_that_can_quote_keeps_the_brackets():
    assert bold("[/b]", "xenforo") == "[b][PLAIN][/b][/PLAIN][/b]"
    assert escape("[i]", "smf") == "[nobbc][i][/nobbc]"


def test_text_cannot_close_the_quote():
    assert "[" not in escape("[/Plain][b]", "xenforo")


@pytest.mark.parametrize("flavour", ["markdown", "plain", "xenforo"])
def test_nobody_is_pinged(flavour):
    escaped = escape("@everyone <@123>", flavour)
    assert "@everyone" not in escaped and "@123" not in escaped
