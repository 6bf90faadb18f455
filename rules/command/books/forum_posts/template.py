"""The text of the HTML template that players keep their books in, block by block."""

from collections.abc import Iterator

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import NavigableString, PageElement

from rules.command.books.forum_posts.cells import BOOK, Cell
from rules.problems import Refusal

BOOKS_TO_A_PAGE = 10
TAGS_TO_A_PAGE = 20_000
# Ends any tag, quote or comment left open. Without an end, the parser rescans the rest of the page from each "<".
CLOSER = "<!--'\">-->"
BLOCKS = frozenset(
    {"bio", "stats", "advancements", "critical-advancements", "standard-masteries", "command-style"}
    | {"commands", "provisions", "config", "mirage"}
)
CELLS = frozenset(
    {"st-mastery", "st-mastery-details", "style", "style-details", "style-points"}
    | {f"{kind}{part}" for kind in ("command", "provision") for part in ("", "-details", "-stats")}
)
BREAKS = frozenset({"p", "div", "br", "li", "tr", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})


def books_on(html: str) -> list[list[Cell]]:
    if html.count("<") > TAGS_TO_A_PAGE:
        raise Refusal(f"This page holds more than {TAGS_TO_A_PAGE:,} tags. Import only the post that holds the book.")
    books: list[list[Cell]] = []
    has_bio = False
    for cell in cells_on(html):
        is_bio = (cell.block, cell.kind) == ("bio", "")
        if cell.kind == BOOK or (is_bio and has_bio):
            if len(books) == BOOKS_TO_A_PAGE:
                raise Refusal(f"This page holds more than {BOOKS_TO_A_PAGE} books. Import a part of it at a time.")
            books.append([])
            has_bio = False
        has_bio |= is_bio
        books[-1].append(cell)
    return books


def cells_on(html: str) -> Iterator[Cell]:
    """In one pass, each piece of text goes to the nearest cell around it, so an unclosed tag swallows nothing."""
    try:
        # The wrapper keeps the parser from taking a short paste for a file name.
        soup = BeautifulSoup(f"<div>{html}{CLOSER}", "html.parser")
    except ParserRejectedMarkup:
        raise Refusal("This HTML is too broken to read. Copy the post's source again.") from None
    stack: list[tuple[PageElement | str, Cell | None]] = [(soup, None)]
    while stack:
        node, cell = stack.pop()
        if isinstance(node, Tag):
            if node.name in ("script", "style"):
                continue
            if opened := cell_opened_by(node, cell):
                yield (cell := opened)
            gap = "\n" if node.name in BREAKS else " " if node.name in ("td", "th") else ""
            stack += [(gap + address_of(node), cell), *((each, cell) for each in reversed(node.contents)), (gap, cell)]
        elif cell and type(node) is NavigableString:
            cell.pieces.append(node.replace("\n", " "))
        elif cell and type(node) is str:
            cell.pieces.append(node)


def cell_opened_by(tag: Tag, outer: Cell | None) -> Cell | None:
    for name in map(str.lower, tag.get_attribute_list("class")):
        if name == BOOK:
            return Cell("", BOOK)
        if outer and name in BLOCKS:
            return Cell(name, "")
        if outer and name in CELLS:
            return Cell(outer.block, name)
    return None


def address_of(tag: Tag) -> str:
    """Where a link or an image leads, which its text would lose."""
    address = str(tag.get("href") or tag.get("src") or "").strip()
    plain = tag.contents[0] if len(tag.contents) == 1 else ""
    shown = isinstance(plain, str) and plain.strip() == address
    return f" ({address})" if address.lower().startswith("http") and not shown else ""
