"""How many of each advancement a page counts, however its rows are worded."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.command.books.advancements import LINE_OF
from rules.command.books.book import AdvancementType
from rules.command.books.forum_posts.cells import filled
from rules.command.reader.vocabulary import STAT_WORDS

# The first that a row's label matches says what it is. "hp" stands for HP or IP.
KINDS: dict[AdvancementType, str] = {
    "signature": r"signature",
    "key_item": r"key item",
    "style": r"refine|style",
    "mastered_provision": r"^(?!.*command).*master.*provision",
    "mastered_command": r"master",
    "provision_die": r"^(?!.*\bstat).*(?:provisions? di[ce]|d8 provision)",
    "affinity": r"weak|affinit",
    "resistance": r"\bres(?:ist|\b)",
    "hp": r"(?<![a-z])[hi]p(?![a-z])|health|(?:hit|item) points",
    "deck": r"deck|slot|\bcd\b",
    "stat": rf"\b(?:stats?|di[ce]e?|{'|'.join(STAT_WORDS.values())})\b",
    "provision": r"provision",
    "command": r"command",
}
COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"[(\[]?(?<![+\d])(?<!\+ )(\d{1,2}) ?/ ?\d+[)\]]?",
        r"[(\[]?(?<![a-z])[x×] ?(\d{1,2})\b[)\]]?",
        r"[(\[]?(?<![+\d])(\d{1,2}) ?(?:[x×]|times)(?![a-z])[)\]]?",
        r"[(\[](\d{1,2})[)\]]",
        r"[,:|=-] ?(\d{1,2})(?= ?(?:$|\())",
        r"^\+?(\d{1,2}) (?![hi]p\b)",
    )
]
# Rows may share a line. A comma before a count, or inside brackets, parts none.
BETWEEN_ROWS = re.compile(
    r"[,;|](?! ?(?:[x×] ?)?\d* ?(?:/|$|[(,;|])| ?(?:here|n/a|-+)\b)(?![^(]{0,200}\))", re.IGNORECASE
)
GAIN = re.compile(r"([hi]p) ?\+ ?(\d{1,2})|\+ ?(\d{1,2}) ?([hi]p)", re.IGNORECASE)
STEPS = {"hp": 5, "ip": 1}
MOST_TIMES = 30


@dataclass
class Tallies:
    """`counts` are by type and by whether they are critical. `notes` are what rows add, such as a command's name."""

    counts: Counter[tuple[AdvancementType, bool]] = field(default_factory=Counter)
    notes: defaultdict[AdvancementType, list[str]] = field(default_factory=lambda: defaultdict(list))
    # The IP gained, as long as each row says which of the two it raises.
    ip: int | None = 0
    has_rows: bool = False

    def read(self, line: str, critical: bool, listed: bool) -> Iterator[tuple[str, bool]]:
        """Each row that is not understood, and whether it counts any. A `listed` row with no number counts one."""
        last: AdvancementType | None = None
        for row in filter(None, map(str.strip, BETWEEN_ROWS.split(line))):
            count = next((found for each in COUNTS if (found := each.search(row))), None)
            words = f"{row[: count.start()]} : {row[count.end() :]}" if count and count.start() else row
            words = row[count.end() :] if count and not count.start() else words
            label, note = (*re.split(r"[:(\[]| - ", words, maxsplit=1), "")[:2]
            kind = next((kind for kind, pattern in KINDS.items() if re.search(pattern, label.lower())), None)
            times = min(int(count[1]), MOST_TIMES) if count else int(listed) + ("twice" in row.lower())
            if kind is None and last and not count:
                self.notes[last].append(row)
            elif kind is None:
                if times or (not count and filled(re.split("[,:]", row)[-1].partition("/")[0])):
                    yield row, bool(times)
            else:
                last, self.has_rows = kind, True
                self.add(kind, critical or "crit" in words.lower(), times, label)
                note = filled(re.sub(r"(?i)\bcrit(?:ical)?\b|\btwice\b", "", note).strip(" :,-()[]"))
                self.notes[kind] += [note] if note and times else []
                # As in "MAG d10 to d12".
                self.notes[kind] += [label] if kind == "stat" and "stat" not in label.lower() else []

    def add(self, kind: AdvancementType, critical: bool, times: int, label: str) -> None:
        if kind == "hp":
            self.add_gain(critical, times, label)
            return
        for _ in range(times):
            self.counts[kind, self.is_critical(kind, critical)] += 1

    def is_critical(self, kind: AdvancementType, said: bool) -> bool:
        """One that only the critical list has, or has room for, is critical wherever it is listed."""
        basic = LINE_OF.get((kind, False))
        if (kind, True) not in LINE_OF:
            return False
        return said or basic is None or self.counts[kind, False] >= basic.cap

    def add_gain(self, critical: bool, times: int, label: str) -> None:
        gains = [((each[1] or each[4]).lower(), int(each[2] or each[3])) for each in GAIN.finditer(label)]
        if len(gains) != 1:
            self.ip = None if times else self.ip
            self.counts["hp", critical] += times
            return
        pool, amount = gains[0]
        steps = min(amount // STEPS[pool] * times, MOST_TIMES)
        if pool == "ip" and self.ip is not None:
            self.ip += steps
        # A critical pick is worth two basic ones.
        while steps > 0:
            is_double = steps > 1 and self.is_critical("hp", critical)
            self.counts["hp", is_double] += 1
            steps -= 1 + is_double
