"""A transcript as BBCode or Markdown."""

from collections.abc import Iterator

from combat.forum.picture_access import with_shared_pictures
from combat.forum.transcripts.source import TranscriptSource, link_to_rolls, time_of
from combat.forum.wording import inline, line_break, spell_board, spell_step
from combat.prose import prose_lines
from combat.visibility.log import SeenPost
from core.markup.escape import MARKDOWN, bold, italic, link
from core.markup.flavours import Flavour


def write_text(source: TranscriptSource, flavour: str) -> Iterator[str]:
    join = line_break(flavour).join
    notes = source.encounter.notes if source.secrets else ""
    yield join([bold(source.encounter.title, flavour), italic(source.subtitle, flavour)])
    if source.premise.thread:
        yield line_break(flavour) + inline(f"The forum thread: {source.premise.thread}", flavour)
    if source.premise.premise:
        yield f"\n\n{bold('Story so far', flavour)}\n\n{quoted(source.premise.premise, MARKDOWN, flavour)}"
    if notes:
        yield f"\n\n{bold('Notes', flavour)}\n\n{quoted(notes, MARKDOWN, flavour)}"
    for posts in source.batches():
        yield "".join(f"\n\n{part}" for post in posts for part in paragraphs(post, flavour) if part)
    yield f"\n\n{join([bold('As it stands', flavour), *spell_board(source.board, flavour)])}\n"


def paragraphs(post: SeenPost, flavour: str) -> Iterator[str]:
    about = [post.by, post.manner, "out of character" * post.talk, "secret" * post.secret]
    about.append(time_of(post))
    yield f"{bold(', '.join(post.names), flavour)} {inline(' · '.join(filter(None, about)), flavour)}".strip()
    for step in post.steps:
        if step.text:
            yield quoted(step.text, step.markup, flavour, step.colour)
        if fate := " and ".join(filter(None, [step.amended, "taken back" * (step.undone and bool(step.text))])):
            yield italic(f"The prose was {fate}.", flavour)
    lines = [line for step in post.steps for line in spell_step(step, flavour)]
    if address := link_to_rolls(post):
        lines.append(link("Check the rolls", address, flavour))
    yield line_break(flavour).join(lines)


def quoted(text: str, markup: str, flavour: str, colour: str = "") -> str:
    """Prose is always inside a quotation that it cannot close, and the site's own lines never are."""
    lines = prose_lines(with_shared_pictures(text), markup, flavour, colour)
    if flavour in (MARKDOWN, Flavour.PLAIN):
        return line_break(flavour).join(f"> {line}" for line in lines)
    return "\n".join(["[quote]", *lines, "[/quote]"])
