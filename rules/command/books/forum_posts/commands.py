"""A page's commands and provisions, each read from its words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.command.books.forum_posts.cells import Cell, filled, grouped
from rules.command.commands import Command, Commanding
from rules.command.editions import Edition
from rules.command.fighter import MOST_COMMANDS
from rules.command.prices import modes
from rules.command.reader.reading import READ_LENGTH, Context, Kind, Reading, read_command
from rules.command.reader.vocabulary import PLAIN, tokens_of
from rules.limits import DESCRIPTION_LENGTH
from rules.names import name_key
from rules.problems import Findings, Refusal

TAGS = {
    "mastered": r"master(?:ed)?",
    "mirage": r"mirage",
    "signature": r"signature",
    "key_item": r"key item",
    "deck": r"in deck|equipped",
    "temporary": r"temp(?:orary)?|(?:granted|given|unlocked) by|from|via",
}
TAGGED = re.compile(
    rf" ?[(\[](?=(?:{'|'.join(TAGS.values())}|\d ?[ci]p|[ci]p)\b)[^()\[\]]{{0,200}}[)\]]", re.IGNORECASE
)
SENTENCE = re.compile(r"[^.!?\n()\[\]|]+")
QUOTE_LENGTH = 300
# What one page may give the reader. An ordinary command takes about 150 characters.
MOST_TO_READ = 150_000


def limit_reading(sheets: Sequence[Sequence[Cell]]) -> None:
    cells = (cell for sheet in sheets for cell in sheet if cell.kind.startswith(("command", "provision")))
    if sum(min(sum(map(len, cell.pieces)), READ_LENGTH) for cell in cells) > MOST_TO_READ:
        raise Refusal(f"Its commands come to more than {MOST_TO_READ:,} characters. Import a part of it at a time.")


@dataclass(eq=False)
class Entry:
    """A command as it was written. `figures` are its line of CP and stat, and any tags after its name."""

    name: str
    details: str
    figures: str
    tags: set[str]
    granted: "list[Entry]" = field(default_factory=list)

    @property
    def text(self) -> str:
        return f"{self.details}\n{self.figures}"

    def mentions(self, other: "Entry") -> bool:
        pattern = rf"(?<!\w){re.escape(other.name)}(?!\w)"
        return bool(other.name and other is not self and re.search(pattern, self.text, re.IGNORECASE))


@dataclass
class CommandList:
    """`tagged` has the names that carry each tag, such as "signature"."""

    edition: Edition
    found: Findings
    bound: bool = True
    tagged: dict[str, list[str]] = field(default_factory=dict)

    def read(self, cells: Sequence[Cell], noun: Kind) -> tuple[Command, ...]:
        entries = list(self.entries(cells, noun))
        for entry in entries[:]:
            if entry in entries:
                entry.granted = self.granted_by(entry, entries, noun)
                entries = [each for each in entries if each not in entry.granted]
        return tuple(self.command(entry, noun, f"{noun}s.{place}") for place, entry in enumerate(entries))

    def entries(self, cells: Sequence[Cell], noun: Kind) -> Iterator[Entry]:
        count = 0
        for mirage in (False, True):
            among = [cell for cell in cells if (cell.block == "mirage") == mirage]
            for heading, details, figures in grouped(among, (noun, f"{noun}-details", f"{noun}-stats")):
                heading = " ".join(heading.split())
                figures = "\n".join(filter(None, (*map(str.strip, TAGGED.findall(heading)), filled(figures))))
                tags = {tag for tag, words in TAGS.items() if re.search(rf"\b(?:{words})\b", figures, re.IGNORECASE)}
                name = TAGGED.sub("", heading).strip()
                entry = Entry(filled(name), filled(details), figures, tags | ({"mirage"} if mirage else set()))
                if len(entry.text) > DESCRIPTION_LENGTH:
                    message = f"The words of {name[:60]} pass the limit of {DESCRIPTION_LENGTH:,} characters."
                    raise Refusal(message, f"{noun}s")
                if not entry.name and self.is_placeholder(entry, name, noun):
                    continue
                if (count := count + 1) > MOST_COMMANDS:
                    raise Refusal(f"This has more than {MOST_COMMANDS} {noun}s, which is the limit.", f"{noun}s")
                yield entry

    def is_placeholder(self, entry: Entry, heading: str, noun: Kind) -> bool:
        """One that still has the template's name is the template's, unless its words make a whole command."""
        if not entry.details:
            return True
        reading = self.reading(entry, noun)
        if not heading or (reading.command.properties and not reading.unread):
            return False
        message = f"“{heading}” is the template's own, so it is left out. It said: “{entry.details[:QUOTE_LENGTH]}”"
        if all(each.message != message for each in self.found):
            self.found.hint(f"{noun}s", message)
        return True

    def reading(self, entry: Entry, noun: Kind, owner: Entry | None = None) -> Reading:
        text, known = entry.text, Command(name=entry.name, mastered="mastered" in entry.tags)
        if owner:
            # Saying where it comes from is no part of what it does.
            about_owner = re.compile(rf"(?!.*\b[hl]r\b).*{re.escape(owner.name)}", re.IGNORECASE)
            text = SENTENCE.sub(lambda found: "" if about_owner.match(found[0]) else found[0], text)
        granted = [self.written(each, self.reading(each, "command", entry).command) for each in entry.granted]
        text = "".join(f"Gain {each.name} while it lasts.\n" for each in granted) + text
        known = replace(known, properties=tuple(map(Commanding, granted)))
        return read_command(text, Context(self.edition, noun, self.bound, known=known, temporary=owner is not None))

    def granted_by(self, entry: Entry, entries: Sequence[Entry], noun: Kind) -> list[Entry]:
        """A Commanding command's temporary one may be listed by itself."""
        properties = (each for mode in modes(self.reading(entry, noun).command) for each in mode)
        names = [name_key(each.command.name) for each in properties if isinstance(each, Commanding) and each.command]
        others = [each for each in entries if each is not entry and not each.granted]
        if named := [each for each in others if each.name and name_key(each.name) in names]:
            return named
        temporary = [each for each in others if "temporary" in each.tags]
        linked = [
            each for each in (others if "" in names else temporary) if entry.mentions(each) or each.mentions(entry)
        ]
        if "temporary" in entry.tags:
            return []
        return linked[:1] or (temporary[:1] if "" in names else [])

    def written(self, entry: Entry, command: Command) -> Command:
        """With its name and its prose, and whatever its figures say besides its cost, stat and tags."""
        rest = list(entry.figures)
        tokens = list(tokens_of(entry.figures.translate(PLAIN), self.edition))
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            is_label = token.value == "stat" and following is not None and following.kind == "stat"
            is_blank = token.kind == "filler" and not token.text.isalpha()
            if token.kind in ("cost", "stat", "tag") or is_label or is_blank:
                rest[token.start : token.end] = " " * len(token.text)
        extras = (" ".join(part.split()).strip(" ,;/-") for part in re.split(r"[|\n]", "".join(rest)))
        extras = (re.sub(r"(?<=[(\[])[ ,]+|[ ,]+(?=[)\]])", "", part) for part in extras if re.search(r"\w", part))
        flavour = "\n".join(filter(None, (entry.details, *extras)))
        return replace(command, name=entry.name, flavour=flavour)

    def command(self, entry: Entry, noun: Kind, path: str) -> Command:
        reading, name = self.reading(entry, noun), entry.name or f"A {noun} with no name"
        command = self.written(entry, reading.command)
        for each in entry.granted:
            for unread in self.reading(each, "command", entry).unread:
                self.found.error(path, f"{each.name}: {unread}", "commanding")
        for unread in reading.unread:
            self.found.error(path, f"{name}: {unread}", f"{noun}s")
        if command.mastered and not re.search(TAGS["mastered"], entry.text, re.IGNORECASE):
            self.found.hint(f"{path}.mastered", f"{name} is read as Mastered, from its price.", "mastered")
        for tag in entry.tags:
            self.tagged.setdefault(tag, []).append(entry.name)
        return replace(command, mirage=noun == "command" and "mirage" in entry.tags)
