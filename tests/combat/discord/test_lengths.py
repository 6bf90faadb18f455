from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from accounts.notices.discord import CONTENT_LENGTH, length_of
from combat.discord.lengths import within, wrap
from tests.combat.tables import soup_of

RUNS = st.tuples(
    st.sampled_from(["", "*", "**", "~~"]), st.sampled_from(["a", "a b", "a🐉a", "a\\*a"]), st.integers(1, 900)
)


def read(lines):
    """Each mark's letters, as a Markdown reader finds them."""
    page = soup_of("".join(MarkdownIt().enable("strikethrough").render(line) for line in lines))
    return ["".join(each.text for each in page.select(tag)).count("a") for tag in ("p", "em", "strong", "s")]


@given(st.lists(RUNS, min_size=1, max_size=4))
def test_a_long_line_keeps_its_words_and_their_marks(runs):
    line = " ".join(f"{mark}{word * times}{mark}" for mark, word, times in runs)
    pieces = list(wrap(line))
    assert all(length_of(piece) < CONTENT_LENGTH - 2 for piece in pieces)
    if "\\" not in line and "🐉" not in line:  # next to a sign, Markdown is stricter about marks than Discord
        assert read(pieces) == read([line])
    assert "".join(pieces).count("a") == line.count("a")


@given(st.lists(st.text("a🐉\\", max_size=40), max_size=6))
def test_lines_are_cut_to_fit(lines):
    assert length_of("\n".join(within(lines, 30))) <= 30
