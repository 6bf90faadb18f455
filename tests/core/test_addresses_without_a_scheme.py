"""An address that is typed without https:// can still be copied, and still calls and formats nothing."""

from html import unescape
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core.markup.escape import escape

PIECES = [*"*_`~|<>[]()#&;=/@a", "[b]", "&amp;", "&#35;", "@everyone", "@here", "<@1>"]


@pytest.mark.parametrize("flavour", ["markdown", "bbcode", "smf", "xenforo"])
@pytest.mark.parametrize(
    "address",
    [
        "www.example.org/my_page_1#top",
        "www.example.org?a_b=1&c=2",
        "mastodon.social/@a@b",
        "discord.gg/a_b",
        "163.com:8080/~me",
        "me_you@example.org",
    ],
)
def test_it_goes_out_as_typed(address, flavour):
    assert escape(f"{address} or ({address}).", flavour) == f"{address} or ({address})."


@pytest.mark.parametrize("text", ["x.org/@everyone", "a@everyone.org", "x.org/a @here", "a@x.org@here", "x.org/<@1>a"])
def test_it_calls_nobody(text):
    assert not any(call in escape(text, "markdown") for call in ("@everyone", "@here", "<@1"))


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_it_stays_text_wherever_it_is_not_made_a_link(path):
    written = escape(f"x.org/{path}", "markdown")
    shown = MarkdownIt().enable("strikethrough").renderInline(written)
    assert "<" not in shown and "@everyone" not in written and "@here" not in written
    assert unquote(unescape(shown)).replace("\u200b", "").replace(" ", "") == f"x.org/{path}"
