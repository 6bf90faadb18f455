"""The log as one viewer sees it. A step is read from its own row and its base's, and no rule is run."""

from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, cast

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Struct

from combat.models import Encounter, Post, Step, hearers_of
from combat.prose import Prose, without_private_notes
from combat.scenes import joined
from combat.states import unpacked
from combat.visibility.wording import Wording, wording_of
from core.prepared import Prepared
from rules.common.lines import Line
from rules.common.state import Viewer
from rules.dice import Source
from rules.summary import ShortLine
from rules.system import Game

Show = Literal["all", "story", "rolls", "talk"]
PAGE = 20
STEP_FIELDS = [field.attname for field in Step._meta.concrete_fields]


class SeenStep(Struct, kw_only=True):
    """`actor`, `name` and `do` are empty where the actor is hidden from the viewer."""

    seq: int
    time: datetime
    post: str
    # The account that really acted, if there is one, and how, if not by hand.
    by: str
    manner: str
    actor: str
    name: str
    do: str
    lines: list[Line]
    # The same in short: one line for each action, with no dice or sums.
    summary: list[ShortLine] = []
    # Where its dice came from; None if it shows none.
    source: Source | None
    link: str
    text: str
    markup: str
    html: str
    # The colour in which `html` has its speech, if any.
    colour: str = ""
    amended: str
    undone: bool
    secret: bool


def last_in_turn(steps: Sequence[Any]) -> Any:
    """The step that dates a post and fixes its board. A turn's prose that came later does neither."""
    return next((step for step in reversed(steps) if not (step.do == "post" and step.actor)), steps[-1])


class SeenPost(Struct):
    id: str
    talk: bool
    portrait: str
    steps: list[SeenStep]

    @property
    def last(self) -> SeenStep:
        last: SeenStep = last_in_turn(self.steps)
        return last

    @property
    def by(self) -> str:
        return ", ".join(dict.fromkeys(step.by for step in self.steps if step.by))

    @property
    def manner(self) -> str:
        return ", ".join(dict.fromkeys(part for step in self.steps for part in step.manner.split(", ") if part))

    @property
    def secret(self) -> bool:
        return all(step.secret for step in self.steps)

    @property
    def partly_secret(self) -> bool:
        """A step in which nothing happened is heard by nobody, and is no secret."""
        return not self.secret and any(step.secret and (step.lines or step.text) for step in self.steps)

    @property
    def has_prose(self) -> bool:
        return any(step.text for step in self.steps)

    @property
    def is_quotable(self) -> bool:
        return any(step.text and not step.undone for step in self.steps)

    @property
    def has_lines(self) -> bool:
        return any(step.lines for step in self.steps)

    @property
    def has_dice(self) -> bool:
        return any(step.source for step in self.steps)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(step.name for step in self.steps if step.name))


def heard_by(combatants: list[str]) -> Q:
    return Q(("audience", None), *(("audience__contains", id) for id in combatants), _connector=Q.OR)


def audible(viewer: Viewer) -> Q:
    """Filters steps and posts alike."""
    return Q() if viewer.gm else heard_by(sorted(viewer.controls))


def steps_for(encounter: Encounter, viewer: Viewer) -> QuerySet[Step]:
    return encounter.steps.filter(audible(viewer)).select_related("author").order_by("seq")


def posts_for(encounter: Encounter, viewer: Viewer, show: Show = "all", actor: str = "") -> QuerySet[Post]:
    """Newest first."""
    posts = encounter.posts.filter(audible(viewer)).order_by("-seq")
    if show == "talk":
        posts = posts.filter(talk=True)
    elif show == "story":
        posts = posts.filter(Q(story=True) | Exists(steps_open_to(viewer).exclude(text="")), talk=False)
    elif show == "rolls":
        posts = posts.filter(Q(rolls=True) | Exists(steps_open_to(viewer).exclude(faces="[]")))
    return posts.filter(actors__contains=actor) if actor else posts


def steps_open_to(viewer: Viewer) -> QuerySet[Step]:
    """The steps of the outer query's post that keep nothing from this viewer: their own, and whispers to them."""
    steps = Step.objects.filter(audible(viewer), post=OuterRef("id"))
    return steps if viewer.gm else steps.filter(Q(actor__in=viewer.controls) | Q(do="post", audience__isnull=False))


class PostRow(NamedTuple):
    """As much of a post as it takes to find its drawing."""

    id: str
    seq: int
    version: int
    insiders: str
    actors: str
    size: int


def first_page(encounter_id: str, heard: Q) -> QuerySet[Post, Any]:
    """With one post more, to tell whether any are older."""
    return Post.objects.filter(heard, encounter=encounter_id).order_by("-seq").values_list(*PostRow._fields)[: PAGE + 1]


NEWEST = Prepared(lambda encounter_id: first_page(encounter_id, Q()))
NEWEST_HEARD = Prepared(lambda encounter_id, combatants: first_page(encounter_id, heard_by(combatants)))


def newest_posts(encounter: Encounter, viewer: Viewer) -> list[PostRow]:
    """The page that nearly everyone asks for."""
    if viewer.gm:
        rows = NEWEST.rows(encounter_id=encounter.id)
    else:
        rows = NEWEST_HEARD.rows(encounter_id=encounter.id, combatants=list(viewer.controls))
    return [PostRow(*row) for row in rows]


def see_step(game: Game, step: Step, viewer: Viewer, author: str | None = None) -> SeenStep:
    """For a step that the viewer hears. `author` is its author's name, where that is at hand."""
    if author is None:
        author = step.author.username if step.author else ""
    return with_prose(wording_of(game, step, viewer), step, viewer, author)


def with_prose(wording: Wording, step: Step, viewer: Viewer, author: str) -> SeenStep:
    in_view, actor, name, hears_prose, lines, summary, source = wording
    prose = Prose(step.text, step.markup, step.html) if hears_prose else Prose()
    if "[" in prose.text and not viewer.hears((step.actor,)):
        prose = without_private_notes(prose, step.colour)
    return SeenStep(
        seq=step.seq,
        time=step.moment,
        post=step.post_id,
        by=author if in_view else "",
        manner=step.manner if in_view else "",
        actor=actor.id if actor else "",
        name=name,
        do=step.do if in_view else "",
        lines=list(lines),
        summary=list(summary),
        source=source,
        link=step.link if source else "",
        text=prose.text,
        markup=prose.markup,
        html=prose.html,
        colour=step.colour if hears_prose else "",
        amended=step.amended if hears_prose else "",
        undone=step.undone_by is not None,
        secret=step.audience is not None,
    )


# By post alone: given the encounter too, SQLite would walk its whole log.
STEPS_OF_POSTS = Prepared(
    lambda post_ids: (
        Step.objects.filter(post__id__in=post_ids)
        .order_by("post__seq", "seq")
        .values_list(*STEP_FIELDS, "author__username", "post__talk")
    )
)
# It costs far less to make than a Step.
StepRow = cast(Any, namedtuple("StepRow", [*STEP_FIELDS, "author", "talk"]))


def rows_heard(encounter: Encounter, viewer: Viewer, post_ids: Sequence[str]) -> Iterator[Any]:
    """A StepRow for each step of those posts that the viewer hears, oldest post first."""
    for row in map(StepRow._make, STEPS_OF_POSTS.stream(post_ids=list(post_ids)) if post_ids else ()):
        if row.encounter_id == encounter.id and viewer.hears(hearers_of(row.audience)):
            yield row


def see_posts(encounter: Encounter, viewer: Viewer, ids: Sequence[str]) -> Iterator[SeenPost]:
    """Those of the posts that the viewer may see, oldest first."""
    return see_rows(encounter, viewer, rows_heard(encounter, viewer, ids))


def see_rows(encounter: Encounter, viewer: Viewer, rows: Iterable[Any]) -> Iterator[SeenPost]:
    game = encounter.game
    posts: dict[str, SeenPost] = {}
    headings: dict[int, tuple[str, bool]] = {}

    def steps() -> Iterator[Step]:
        for *values, author, talk in rows:
            step = Step.from_db(DEFAULT_DB_ALIAS, STEP_FIELDS, values)
            step.encounter, headings[step.seq] = encounter, (author or "", talk)
            yield step

    for step in unpacked(steps()):
        author, talk = headings[step.seq]
        wording = wording_of(game, step, viewer)
        seen = with_prose(wording, step, viewer, author)
        if step.post_id not in posts:
            portrait = joined(game, wording.actor.sheet).portrait if wording.actor else ""
            posts[step.post_id] = SeenPost(step.post_id, talk, portrait, [])
        if seen.text:
            drop_earlier_copy(posts[step.post_id], seen)
        posts[step.post_id].steps.append(seen)
    return iter(posts.values())


def drop_earlier_copy(post: SeenPost, step: SeenStep) -> None:
    """Prose that was taken back and posted again as it was reads once, and not struck through as well."""
    for earlier in post.steps:
        if earlier.undone and (earlier.text, earlier.by) == (step.text, step.by):
            earlier.text = earlier.markup = earlier.html = ""
