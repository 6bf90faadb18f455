"""A whole post for the forum: its prose, then its rolls, status and link, or all of them in the player's template."""

from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.models import profile_of
from accounts.notices.discord import CONTENT_LENGTH, length_of
from accounts.speech_colours import colour_for
from combat.access import Seat
from combat.forum.copied_posts import BlockLines, block_lines
from combat.forum.models import PostTemplate
from combat.forum.picture_access import with_shared_pictures
from combat.forum.placeholders import Filler, kinds_in
from combat.forum.post_templates import template_for
from combat.forum.wording import line_break
from combat.models import Encounter, Step
from combat.prose import read_prose
from combat.visibility.log import SeenPost, SeenStep
from combat.visibility.posts import find_open_post, open_board_at
from core.markup.escape import HTML, MARKDOWN, shield_html
from core.markup.flavours import Flavour
from core.markup.forum import write_lines
from core.markup.html import write_html
from rules.common.board import Card
from rules.common.lines import spell_list
from rules.problems import Refusal

# The longest post that each takes unless its owner has changed that. For the rest, SMF's is a guess.
LONGEST: dict[str, int] = {MARKDOWN: CONTENT_LENGTH, Flavour.XENFORO: 10_000, Flavour.PHPBB: 60_000}
USUAL_LONGEST = 20_000


class CopiedPost(Struct, omit_defaults=True):
    """`warning` says if it is too long for the forum, and `thread` is where to paste it."""

    text: str
    warning: str = ""
    thread: str = ""


def whole_post(seat: Seat, post_id: str, flavour: str = "") -> CopiedPost:
    """With no `flavour`, that of the caller's template, or else their own."""
    post = find_open_post(seat, post_id)
    post.steps = [step for step in post.steps if not step.undone and step.do != "undo"]
    if not post.steps:
        raise Refusal("All of this post was undone, so there is nothing to copy.")
    template = usable_template(seat, post, flavour)
    flavour = flavour or (template.flavour if template else profile_of(seat.user).flavour if seat.user else "plain")
    writer = PostWriter(seat, post)
    text = writer.through(template.text, flavour) if template and template.text else writer.plainly(flavour)
    length = length_of(text) if flavour == MARKDOWN else len(text)
    longest = (template and template.longest) or LONGEST.get(flavour, USUAL_LONGEST)
    warnings = []
    if length > longest:
        warnings.append(f"It has {length:,} characters, and your forum may take only {longest:,}. Post it in parts.")
    if writer.missing:
        warnings.append(f"Your template names {spell_list(writer.missing[:5])}, which this character's card lacks.")
    return CopiedPost(text, " ".join(warnings), seat.encounter.thread)


def usable_template(seat: Seat, post: SeenPost, flavour: str) -> PostTemplate | None:
    """Only for the caller's own posts, and not one in BBCode when they ask for Markdown."""
    user = seat.user
    if user is None or not any(step.by == user.username or step.actor in seat.viewer.controls for step in post.steps):
        return None
    template = template_for(user, next(iter(post.names), ""))
    fits = template and (not flavour or (flavour == MARKDOWN) == (template.flavour == MARKDOWN))
    return template if fits else None


def last_post_of(seat: Seat, actor: str) -> str:
    """In a fight, their last finished turn, whatever they have said since. Otherwise their latest post."""
    steps = seat.encounter.steps.filter(
        actor=actor, audience=None, undone_by=None, post__talk=False, post__actors__contains=actor
    ).order_by("-seq")
    turn = last_turn_in(steps, seat.encounter, actor) if seat.scene.state.fighting else None
    if step := turn or steps.only("encounter", "post").first():
        return step.post_id
    raise Refusal("This character has no post to copy yet.")


def last_turn_in(steps: QuerySet[Step], encounter: Encounter, actor: str) -> Step | None:
    """A step of it, if it was in this fight. One cut short was closed in someone else's post, or not at all."""
    cut, closed = encounter.ledger.cut_short.get(actor), encounter.ledger.last_turns.get(actor, 0)
    late_prose = Q(do="post", intent__contains='"turn":true', seq__gt=closed)
    steps = steps.only("encounter", "post", "seq")
    turn = (cut and steps.filter(post=cut.post).first()) or steps.filter(late_prose | Q(seq=closed)).first()
    if turn and not encounter.steps.filter(seq__gt=turn.seq, do="start_fight", undone_by=None).exists():
        return turn
    return None


def forum_prose(step: SeenStep, markup: str) -> str:
    """As typed where the forum reads the same markup. Discord would show what a `[spoiler]` in Markdown hides."""
    text = with_shared_pictures(step.text)
    if markup == HTML:
        return shield_html(write_html(read_prose(text, step.markup, step.colour), portable=True))
    in_markdown = markup == MARKDOWN
    if in_markdown == (step.markup == MARKDOWN) and not (in_markdown and "spoiler]" in text.lower()):
        return text
    return line_break(markup).join(write_lines(read_prose(text, step.markup, step.colour), markup, alone=True))


class PostWriter:
    def __init__(self, seat: Seat, post: SeenPost) -> None:
        self.seat, self.post = seat, post
        self.blocks: dict[str, BlockLines] = {}
        self.missing: list[str] = []

    def block(self, markup: str) -> BlockLines:
        if markup not in self.blocks:
            self.blocks[markup] = block_lines(self.seat, self.post, markup)
        return self.blocks[markup]

    def prose(self, markup: str) -> str:
        return "\n\n".join(forum_prose(step, markup) for step in self.post.steps if step.text and not step.undone)

    def mechanics(self, flavour: str) -> str:
        """A post that is only words needs no heading."""
        block = self.block(flavour)
        lines = [block.title, *block.rolls, *block.status, *block.link] if block.rolls or block.status else []
        return line_break(flavour).join(filter(None, lines))

    def plainly(self, flavour: str) -> str:
        return "\n\n".join(filter(None, [self.prose(flavour), self.mechanics(flavour)]))

    def through(self, template: str, flavour: str) -> str:
        """What the template has no place for goes beside it, so that the post is still whole."""
        kinds = kinds_in(template)

        def part(kind: str, markup: str) -> str:
            if kind == "prose":
                return self.prose(markup)
            block = self.block(markup)
            rolls = block.rolls if kinds["link"] else [*block.rolls, *block.link]
            return line_break(markup).join({"rolls": rolls, "status": block.status, "link": block.link}[kind])

        filler = Filler(part, *self.character(flavour), self.seat.encounter.game.fights.chip_amounts)
        filled = filler.fill(template, flavour)
        self.missing = list(dict.fromkeys(filler.missing))
        rest = "" if kinds["rolls"] else self.mechanics(flavour)
        return "\n\n".join(filter(None, [filled, rest] if kinds["prose"] else [self.prose(flavour), rest, filled]))

    def character(self, flavour: str) -> tuple[Card, dict[str, str]]:
        """As every player saw them once the post was made."""
        actor, name = next(((step.actor, step.name) for step in self.post.steps if step.name), ("", ""))
        places = open_board_at(self.seat.encounter, self.post.last.seq).places
        words = {
            "name": name,
            "round": str(self.block(flavour).round or ""),
            "colour": colour_for(self.seat.user, name),
        }
        return next((place.card for place in places if place.id == actor), Card()), words
