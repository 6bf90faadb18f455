"""Making marks nest as HTML's elements must, however they were typed. Every word is kept."""

from collections.abc import Iterable

from core.markup.tokens import BLOCKS, CELLS, PARAGRAPHS, Close, Open, Picture, Token
from rules.limits import NESTING

# A level of a list is two marks.
DEPTH = 2 * NESTING
# The blocks that go on after another's end has cut them short.
CARRIED_ON = ("spoiler", "align")
# Past this many tokens emphasis is left out, since each short paragraph could start a great many marks again.
MOST_WRITTEN = 50_000
SIMPLE = frozenset({"paragraph", "bold", "italic", "struck", "underlined", "colour"})


def is_simple(tokens: list[Token]) -> bool:
    """Whether it has only paragraphs and emphasis, which nest as they are. Most stories do."""
    kinds: list[str] = []
    for token in tokens:
        if type(token) is Open:
            kind = token.kind
            if kind not in SIMPLE or (kinds and (kind == "paragraph" or kind in kinds)):
                return False
            kinds.append(kind)
        elif type(token) is Close and not (kinds and kinds.pop() == token.kind):
            return False
    return not kinds


def nested(tokens: Iterable[Token]) -> list[Token]:
    tokens = list(tokens)
    if is_simple(tokens):
        return tokens
    nest = Nest()
    for token in tokens:
        if isinstance(token, Open):
            nest.open(token)
        elif isinstance(token, Close):
            nest.close(token.kind)
        elif token:
            nest.add(token)
    nest.unwind(0)
    return nest.written


class Nest:
    """Blocks are written as they come. Other marks wait for words, so that each can start again inside a block."""

    def __init__(self) -> None:
        self.written: list[Token] = []
        self.blocks: list[Open] = []
        self.cut_short: list[Open] = []
        # The marks that the next words are in, and those that stand open in `written`.
        self.wanted: list[Open] = []
        self.shown: list[Open] = []
        self.settled = True
        # By kind, how many marks were left out for lying too deep.
        self.dropped: dict[str, int] = {}

    def add(self, content: str | Picture) -> None:
        if not self.settled:
            if isinstance(content, Picture) or not content.isspace():
                self.enter()
                self.show(self.in_force())
                self.settled = True
            elif self.blocks and self.blocks[-1].kind in ("table", "row"):
                return
            else:
                self.hide(self.shared_with(self.in_force()))
        self.written.append(content)

    def open(self, mark: Open) -> None:
        kind, self.settled = mark.kind, False
        if kind in BLOCKS:
            self.open_block(mark)
        elif kind in PARAGRAPHS:
            self.hide(0)
            self.wanted = [mark, *(each for each in self.wanted if each.kind != kind)]
        elif len(self.wanted) >= DEPTH:
            self.drop(mark)
        else:
            if kind == "link":
                self.close(kind)
            self.wanted.append(mark)

    def open_block(self, mark: Open) -> None:
        kind, held = mark.kind, [each.kind for each in (*self.blocks, *self.cut_short)]
        in_table = kind == "row" or kind in CELLS
        too_deep = len(held) >= DEPTH and (kind != "spoiler" or kind in held)
        if "table" not in held if in_table else too_deep:
            self.drop(mark)
            return
        self.hide(0)
        if in_table:
            parents = ("table",) if kind == "row" else ("table", "row")
            self.unwind(max(place for place, each in enumerate(self.blocks) if each.kind in parents) + 1)
            if kind != "row" and self.blocks[-1].kind == "table":
                self.push(Open("row"))
        elif kind != "item" or not self.blocks or self.blocks[-1].kind not in ("list", "numbered"):
            self.enter()
        self.push(mark)

    def close(self, kind: str) -> None:
        if self.dropped.get(kind):
            self.dropped[kind] -= 1
            return
        if kind in BLOCKS:
            if (place := last_of(kind, self.cut_short)) is not None:
                del self.cut_short[place]
            elif (place := last_of(kind, self.blocks)) is not None:
                self.unwind(place + 1)
                self.blocks.pop()
                self.written.append(Close(kind))
        elif (place := last_of(kind, self.wanted)) is not None:
            if kind == "link" and self.wanted[place] not in self.shown:
                self.add("link")  # or there would be nothing to tap
            del self.wanted[place]
            if kind in PARAGRAPHS:
                self.hide(0)
        self.settled = False

    def drop(self, mark: Open) -> None:
        self.dropped[mark.kind] = self.dropped.get(mark.kind, 0) + 1
        if mark.kind in BLOCKS:
            self.add("\n")
        if mark.kind in ("link", "spoiler") and mark.detail:
            self.add(f"({mark.detail}) ")

    def push(self, mark: Open) -> None:
        self.blocks.append(mark)
        self.written.append(mark)

    def enter(self) -> None:
        """Make a place for content. A browser moves what stands between a table's cells, even out of its spoiler."""
        for parent, child in (("table", "row"), ("row", "cell")) if self.blocks else ():
            if self.blocks[-1].kind == parent:
                self.push(Open(child))
        while self.cut_short:
            self.push(self.cut_short.pop())

    def unwind(self, depth: int) -> None:
        self.hide(0)
        while len(self.blocks) > depth:
            mark = self.blocks.pop()
            self.written.append(Close(mark.kind))
            if mark.kind in CARRIED_ON:
                # Repeating a title could swell the page.
                self.cut_short.append(Open(mark.kind, "" if mark.kind == "spoiler" else mark.detail, resumed=True))

    def in_force(self) -> list[Open]:
        """The latest of each kind, and a heading in place of the paragraph that it is in."""
        if self.blocks and self.blocks[-1].kind == "pre":
            return []
        if len(self.wanted) < 2:
            return self.wanted
        if len(self.written) > MOST_WRITTEN:
            return [mark for mark in self.wanted if mark.kind in PARAGRAPHS][-1:]
        latest = {mark.kind: mark for mark in self.wanted}
        if "heading" in latest:
            latest.pop("paragraph", None)
        return list(latest.values())

    def shared_with(self, marks: list[Open]) -> int:
        count = 0
        for mark, shown in zip(marks, self.shown, strict=False):
            if mark != shown:
                break
            count += 1
        return count

    def show(self, marks: list[Open]) -> None:
        if len(self.shown) > (count := self.shared_with(marks)):
            self.hide(count)
            marks = self.in_force()
        self.written += marks[count:]
        self.shown += marks[count:]

    def hide(self, count: int) -> None:
        """Close all but that many."""
        while len(self.shown) > count:
            mark = self.shown.pop()
            self.written.append(Close(mark.kind))
            if mark.kind == "link":
                # It stays on its first words, since repeating an address could swell the page.
                self.wanted = [each for each in self.wanted if each is not mark]
            elif mark.kind == "paragraph" and self.wanted:
                self.wanted = [each._replace(resumed=True) if each is mark else each for each in self.wanted]


def last_of(kind: str, marks: list[Open]) -> int | None:
    for place in range(len(marks) - 1, -1, -1):
        if marks[place].kind == kind:
            return place
    return None
