"""An encounter read from its first post to its last, a few at a time."""

from collections.abc import Iterable, Iterator

from combat.access import Seat
from combat.forum.addresses import address_of
from combat.forum.premise import see_premise
from combat.visibility.board import see_board
from combat.visibility.log import SeenPost, posts_for, rows_heard, see_rows
from core.limits import MEGABYTE
from rules.common.state import GM, SPECTATOR

MOST_POSTS = 50
# One post may hold a whole side's turns, so a batch is cut by its posts' sizes too.
MOST_SIZE = MEGABYTE // 4


class TranscriptSource:
    """As every player may see it or, if a GM asks, with the secrets. It ends where the log did when it began."""

    def __init__(self, seat: Seat, secrets: bool) -> None:
        if secrets:
            seat.require_gm()
        self.encounter = seat.encounter
        self.secrets = secrets
        self.viewer = GM if secrets else SPECTATOR
        self.board = see_board(seat.encounter, seat.scene, self.viewer).board
        self.premise = see_premise(seat.encounter)
        # An undo or a redo during the download changes steps that are in it.
        self.undone = dict(
            seat.encounter.steps.filter(undone_by__lte=seat.encounter.seq).values_list("seq", "undone_by")
        )

    @property
    def subtitle(self) -> str:
        return self.encounter.game.name + (" · with the GM's secrets" if self.secrets else "")

    def batches(self) -> Iterator[list[SeenPost]]:
        # Listed beforehand, since a post moves when its turn goes on.
        for ids in in_batches(posts_for(self.encounter, self.viewer).reverse().values_list("id", "size")):
            rows = (row for row in rows_heard(self.encounter, self.viewer, ids) if row.seq <= self.encounter.seq)
            as_it_was = (row._replace(undone_by=self.undone.get(row.seq)) for row in rows)
            yield list(see_rows(self.encounter, self.viewer, as_it_was))


def in_batches(sizes: Iterable[tuple[str, int]]) -> Iterator[list[str]]:
    ids: list[str] = []
    total = 0
    for id, size in sizes:
        ids.append(id)
        total += size
        if len(ids) == MOST_POSTS or total >= MOST_SIZE:
            yield ids
            ids, total = [], 0
    yield ids


def link_to_rolls(post: SeenPost) -> str:
    return address_of("check_rolls", post.id) if post.has_dice and not post.secret else ""


def time_of(post: SeenPost) -> str:
    return f"{post.last.time:%Y-%m-%d %H:%M} UTC"
