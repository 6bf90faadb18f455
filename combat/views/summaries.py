"""Posts in short: their lines without the dice, a glance at one, and a run of bookkeeping in one line."""

from functools import lru_cache
from typing import NamedTuple

from combat.visibility.log import SeenPost, SeenStep
from combat.visibility.wording import LINE_SIZE
from rules.common.lines import Line, plural, spell_names
from rules.summary import ShortLine

# What was done, and to whom, for each line of bookkeeping.
Routine = tuple[tuple[str, str], ...]
# How many of its lines a glance shows. Prose takes the room of half of them.
GLANCE_LINES = 4


class PostLine(NamedTuple):
    """`by` is empty where the post's heading says it."""

    by: str
    text: str
    tone: str
    undone: bool
    # Where its dice came from, if the site did not roll them.
    source: str


class StepLines(NamedTuple):
    """As much of a step as `lines.jinja` draws."""

    lines: tuple[Line, ...]
    source: str | None
    link: str
    undone: bool


class Glance(NamedTuple):
    """What the turn panel shows of a post. It is hashable, so that its drawing can be kept."""

    name: str
    talk: bool
    secret: bool
    # The HTML of its first paragraph.
    opening: str
    lines: tuple[PostLine, ...]
    left_out: int
    latest: StepLines

    @property
    def size(self) -> int:
        return len(self.opening) + LINE_SIZE * (len(self.lines) + len(self.latest.lines) + 1)


def lines_of(step: SeenStep) -> StepLines:
    return StepLines(tuple(step.lines), step.source, step.link, step.undone)


def short_lines(post: SeenPost) -> list[PostLine]:
    """A post whose steps have nothing to say in short keeps its full lines, so that there is something to tap."""
    names, is_summed_up = post.names, any(step.summary for step in post.steps)
    lines = []
    for step in post.steps:
        summary = step.summary if is_summed_up else [ShortLine(line.text, tone=line.tone) for line in step.lines]
        # Said once for the step, on the last line that names an action.
        source = step.source if step.source and step.source != "rolled" else ""
        marked = next((line for line in reversed(summary) if line.by == step.name), summary[0] if summary else None)
        lines += [
            PostLine(
                "" if names == [line.by] else line.by, line.text, line.tone, step.undone, source * (line is marked)
            )
            for line in summary
        ]
    return lines


def first_paragraph(html: str) -> str:
    """Prose that opens with anything else is given whole: a spoiler that was cut would lose its end."""
    return "".join(html.partition("</p>")[:2]) if html.startswith(("<p>", "<p ")) else html


def glance_at(post: SeenPost, lines: list[PostLine]) -> Glance:
    html = next((step.html for step in post.steps if step.html and not step.undone), "")
    standing = [line for line in lines if not line.undone]
    shown = [line for line in standing if line.tone not in ("round", "quiet")] or standing
    last, room = post.steps[-1], GLANCE_LINES // 2 if html else GLANCE_LINES
    return Glance(
        name=post.by if post.talk else spell_names(post.names, 2) or post.by,
        talk=post.talk,
        secret=post.secret,
        opening=first_paragraph(html),
        lines=tuple(shown[-room:]),
        left_out=max(0, len(shown) - room),
        latest=lines_of(last),
    )


def routine_of(post: SeenPost) -> Routine:
    lines = [line for step in post.steps for line in step.summary]
    if post.has_prose or any(step.undone for step in post.steps) or not all(line.routine for line in lines):
        return ()
    return tuple((line.routine, line.about) for line in lines)


@lru_cache(maxsize=500)
def spell_run(routine: Routine) -> str:
    """As in "Ash, Bea and 9 more joined · 3 adjustments to Orc"."""
    names: dict[str, list[str]] = {}
    for kind, name in routine:
        names.setdefault(kind, []).append(name)
    return " · ".join(
        f"{plural(len(each), 'adjustment')} to {spell_names(list(dict.fromkeys(each)), 3)}"
        if kind == "adjusted"
        else f"{spell_names(each, 3)} {kind}"
        for kind, each in names.items()
    )
