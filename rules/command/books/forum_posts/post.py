"""Sorting an ordinary post, with headings and labelled lines, into the cells that the template would have."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.command.books.forum_posts.cells import Cell
from rules.command.books.forum_posts.labels import (
    BIO,
    NUMBERS,
    TERMS,
    block_headed,
    from_command_table,
    from_table,
    is_command_table,
    labelled_values,
)
from rules.command.books.forum_posts.markup import RULE, Line, lines_of
from rules.command.editions import Edition
from rules.command.names import mark_id
from rules.command.reader.vocabulary import PLAIN, term_in, tokens_of
from rules.names import fold

NAME_WORDS = 7
# How far above its first figure a sheet's name may stand.
NAME_LINES = 4
LISTS = {"commands": "command", "mirage": "command", "provisions": "provision"}
HEAD = re.compile(
    r"(?P<name>[^:(\[|]{1,100}?) ?(?P<tags>(?:[(\[][^()\[\]]{0,200}[)\]] ?){0,4})(?::|\||(?<= )[-–—]+ |—|$)"
)
TAGS = re.compile(r"[ :|–—-]*((?:[(\[][^()\[\]]{0,200}[)\]] ?){0,4})[ :|–—-]*")
NUMBERED = re.compile(
    r"(?:(mastered )?(command|provision)(?: name)?(?: ?#?\d{1,2})?|name) ?[:–—-] ?(?=\S)", re.IGNORECASE
)
ASPECT = re.compile(
    r"effects?|desc(?:ription)?|details|flavou?r|propert(?:y|ies)|element|targets?|duration|cost|type|stats?|roll|[ci]p"
    r"|notes?|(?:mode|option|form) \w|either|or(?: instead)?|range",
    re.IGNORECASE,
)
HAS_RULES = re.compile(
    r"\b(?:[hl]r|cp|(?:high|low) roll|damaging|healing|hindering|empowering|inflicts)\b", re.IGNORECASE
)
BOOK_TITLE = re.compile(
    r"(?:['’]s)? ?[-–—:|]? ?\b(?:command book|character sheet|stat block)\b ?(?:of |[-–—:|] ?)?", re.IGNORECASE
)
RANK = re.compile(r"^[ ,:(\[–—-]*(?:(?:rank|level|lv|[x×])\.? ?)?(\d|I{1,3}\b)(?: ?/ ?\d)?\b[)\]]?", re.IGNORECASE)


def sheets_in(post: str, edition: Edition) -> list[list[Cell]]:
    """Text with no HP and no dice in it holds no sheet."""
    lines = list(with_tables_joined(list(lines_of(post))))
    starts = starts_of(lines)
    return [Post(edition).cells_of(lines[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]


def with_tables_joined(lines: Sequence[Line]) -> Iterator[Line]:
    """Also parts a name or a heading from the figures that follow it on its line."""
    skip, columns = False, ""
    for line, following in pairwise([*lines, Line("")]):
        head = re.match(r"(.{1,100}?) ?(?:[:|(,]|[-–—] ) ?(.*?)\)?$", line.text[:500])
        figures = labelled_values(head[2]) if head and not labelled_values(line.text) else []
        if skip:
            skip = False
        elif is_command_table(line.text):
            columns = line.text
        elif columns and (row := from_command_table(columns, line.text)):
            yield Line(row, row.partition(" |")[0], after_gap=True)
        elif joined := from_table(line.text, following.text):
            skip = True
            yield Line(joined)
        elif head and len(figures) > 1 and figures[0][0] in NUMBERS and not HAS_RULES.search(line.text):
            yield from (Line(head[1], head[1], line.after_gap), Line(head[2]))
        else:
            yield line


def starts_of(lines: Sequence[Line]) -> list[int]:
    """A second HP or a second STR belongs to another sheet, which starts at the name above it."""
    starts: list[int] = []
    seen: set[str] = set()
    last = 0
    for place, line in enumerate(lines):
        values = labelled_values(line.text)
        figures = {label for label, value in values if label in ("hp", "str") and re.match(r"\(?2?[dD]? ?\d", value)}
        if not figures or re.search(r"^\S+ \d ?/ ?\d$", line.text):
            continue
        if not starts:
            starts.append(0)
        elif figures & seen:
            starts.append(name_above(lines, place, last))
            seen = set()
        seen |= figures
        last = place
    return starts


def name_above(lines: Sequence[Line], place: int, limit: int) -> int:
    start = place
    while start - 1 > limit and (labelled_values(lines[start - 1].text) or block_headed(lines[start - 1].text)):
        start -= 1
        if labelled_values(lines[start].text)[:1] and labelled_values(lines[start].text)[0][0] == "name":
            return start
    above = range(start - 1, max(limit, start - 1 - NAME_LINES), -1)
    return next(
        (each for each in above if is_title(lines[each].text) and not HAS_RULES.search(lines[each].text)), start
    )


def is_title(text: str) -> bool:
    return len(text.split()) <= NAME_WORDS and not re.search(r"[a-z]{4}[.;] |[.;,]$|:.|https?:", text)


def is_rules(kinds: set[str]) -> bool:
    """Whether a few words say what a command does, and are not its name. "Healing Light" is a name."""
    if kinds & {"cost", "sum", "label", "threshold", "duration", "extra", "modifier"}:
        return True
    if "word" in kinds:
        return False
    is_list = "property" in kinds and kinds.isdisjoint(("element", "rule", "deal", "one", "many", "action"))
    is_sentence = bool(kinds & {"give", "deal"} and kinds & {"condition", "one", "many", "damage"})
    return is_list or is_sentence or kinds <= {"stat", "tag", "break"}


class Post:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.cells: list[Cell] = []
        self.block = "bio"
        # In a list of commands: whether names are in bold, and whether the latest has nothing under it yet.
        self.bold_names: bool | None = None
        self.bare = False
        self.rank = ""
        self.named = False

    def cells_of(self, lines: Sequence[Line]) -> list[Cell]:
        for line in lines:
            self.take(line)
        has_name = any(cell.block == "bio" and cell.pieces[0].startswith("name:") for cell in self.cells)
        first = next((cell for cell in self.cells if not cell.pieces[0].startswith("Picture:")), None)
        if first and first.block == "notes" and not has_name and is_title(first.pieces[0]):
            first.block, first.pieces = "bio", ["name: " + BOOK_TITLE.sub("", first.pieces[0]).strip(" =~*-:")]
        return self.cells

    def add(self, block: str, kind: str, text: str) -> None:
        self.cells.append(Cell(block, kind, [text]))

    def take(self, line: Line) -> None:
        heading, _, rest = (each.strip() for each in re.sub(" [–—-] ", ":", line.text, count=1).partition(":"))
        rest = line.text[len(line.text) - len(rest) :]
        values = labelled_values(line.text)
        if values and self.is_figures(values, line.text):
            for label, value in values:
                self.add("bio" if label in BIO else "stats", "", f"{label}: {value}")
        elif (block := block_headed(heading)) and not self.is_listed(block, heading, rest):
            self.block, self.bold_names, self.bare, self.named = block, None, False, False
            self.rank = "(Mastered)" * ("mastered" in heading.lower())
            if block == "notes":
                self.add(block, "", line.text if rest or fold(heading) != "notes" else "")
            elif not RULE.fullmatch(rest) and not block_headed(rest.partition(":")[0]):
                self.take(Line(rest))
        elif self.block in LISTS or (self.block in ("bio", "stats") and self.opens_list(line)):
            self.entry(line)
        elif self.block == "standard-masteries":
            self.mark(line.text)
        elif self.block == "command-style":
            self.style(line)
        else:
            self.add(self.block if "advancements" in self.block else "notes", "", line.text)

    def is_listed(self, block: str, heading: str, rest: str) -> bool:
        """In a list, what looks like a heading may be a part of a command, or a command called "Tactics"."""
        is_priced = block == "notes" and "cost" in self.kinds(f"{heading} {rest}")
        return self.block in LISTS and (is_priced or bool(rest and ASPECT.fullmatch(heading)))

    def is_figures(self, values: Sequence[tuple[str, str]], text: str) -> bool:
        """Under another heading, a label may be that list's own: a provision's IP, or a row of advancements."""
        label, value = values[0]
        if label == "actions" and not re.match(r"\d|none", value, re.IGNORECASE):
            return False
        # A command may be called "Absorb" or "Weak Point".
        if label in TERMS and {"sum", "cost"} & set(self.kinds(value)):
            return False
        if self.block in ("bio", "stats"):
            return True
        if label in TERMS:
            terms = re.split(r"[,;/&]|\band\b", value)
            is_known = all(term_in(each, self.edition) in self.edition.conditions.term_names for each in terms)
            # "Resistance: Fire" may be a row of the advancements, and "Resistances:" never is.
            is_row = "advancements" in self.block and text.lower().startswith("resistance:")
            return (is_known or ":" in text) and not is_row
        if label in NUMBERS:
            return (
                label != "ip" and not re.search(r"\d ?/ ?\d\b|\+|>|→| to ", value) and bool(re.match(r"2?d?\d", value))
            )
        return label in ("tier", "deck")

    def opens_list(self, line: Line) -> bool:
        """A command may stand right under the figures, with no heading."""
        if not HAS_RULES.search(line.text) and not NUMBERED.match(line.text):
            return False
        self.block = "commands"
        above = self.cells[-1] if len(self.cells) > 1 else None
        if above and above.block == "notes" and is_title(above.pieces[0]) and not self.head_of(line):
            self.entry(Line(self.cells.pop().pieces[0], after_gap=True))
        return True

    def entry(self, line: Line) -> None:
        noun, rank = LISTS[self.block], self.rank
        if numbered := NUMBERED.match(line.text):
            noun, rank = (numbered[2] or noun).lower(), rank or "(Mastered)" * bool(numbered[1])
            self.block = f"{noun}s" if self.block != "mirage" else self.block
            line, self.bare, self.bold_names = Line(line.text[numbered.end() :], after_gap=True), False, None
        head = self.head_of(line)
        if head:
            name, tags, text = head
            self.add(self.block, noun, name)
            self.add(self.block, f"{noun}-stats", f"{tags} {rank}")
            self.bold_names = bool(line.bold) if self.bold_names is None else self.bold_names
            self.bare = not text
        else:
            text = line.text
        if text and self.bold_names is None:
            self.add("notes", "", text)
        elif text:
            is_figures = all(
                kind in ("cost", "stat", "tag", "label", "filler", "break", "stop") for kind in self.kinds(text)
            )
            is_figures &= not text.endswith(":")
            self.bare &= is_figures
            self.add(self.block, f"{noun}-stats" if is_figures else f"{noun}-details", text)

    def kinds(self, text: str) -> list[str]:
        return [token.kind for token in tokens_of(text[:200].translate(PLAIN), self.edition)]

    def head_of(self, line: Line) -> tuple[str, str, str] | None:
        """If the line starts a command: its name, what stands in brackets after that, and the rest."""
        found = HEAD.match(line.bold or line.text)
        is_whole = found and found.end() < len(line.text) and {"sum", "cost"} <= set(self.kinds(line.text))
        if not found or (self.bold_names and not (line.bold or is_whole)):
            return None
        name = found["name"].strip(' "“”')
        tags = TAGS.match(line.text, found.end("name"))
        assert tags
        rest = line.text[tags.end() :]
        if not name or ASPECT.fullmatch(name) or not is_title(name) or is_rules(set(self.kinds(name))):
            return None
        has_capitals = all(word[0].isupper() for word in name.split() if len(word) > 4) and not name[0].islower()
        stands_out = line.after_gap or self.bold_names is None or bool(HAS_RULES.search(rest + tags[1]))
        if line.bold or (not self.bare and (has_capitals or stands_out)):
            return name, tags[1], rest
        return None

    def mark(self, text: str) -> None:
        """Several Marks may share a line, as long as none of them has a story."""
        pieces = re.split(r"[,;] (?!\d)", text)
        marks = [self.mark_in(piece) for piece in pieces]
        if not all(marks):
            marks = [self.mark_in(text)]
        for found in marks:
            if found:
                self.add(self.block, "st-mastery", found[0])
            self.add(self.block, "st-mastery-details", found[1] if found else text)

    def mark_in(self, text: str) -> tuple[str, str] | None:
        """As the template would head it, and what follows that."""
        found = re.match(r"(?:(?![x×] ?\d|I+\b|rank\b)[^\W\d]+['’ ]?){1,4}", text, re.IGNORECASE)
        name = found[0].strip() if found else ""
        if mark_id(name) not in self.edition.marks:
            return None
        rank = RANK.match(rest := text[len(name) :])
        times = 1 if not rank else int(rank[1]) if rank[1].isdigit() else len(rank[1])
        return f"{name}, {times}/5", rest[rank.end() if rank else 0 :].strip(" :,|–—-")

    def style(self, line: Line) -> None:
        text = re.sub(r"(?i)^(?:(?:style )?name|description) ?: ?", "", line.text)
        head = None if self.named else HEAD.match(text)
        if head and is_title(head["name"]):
            self.add(self.block, "style", head["name"])
            text = text[head.end("name") :].strip(" :|–—-")
        self.named = True
        self.add(self.block, "style-details", text)
