"""An encounter read from its first post to its last, a few at a time."""

from collections.abc import Iterator

from combat.access import Seat
from combat.forum.addresses import address_of
from combat.forum.premise import see_premise
from combat.visibility.board import see_board
from combat.visibility.log import SeenPost, posts_for, see_posts
from rules.common.state import GM, SPECTATOR

BATCH = 50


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

    @property
    def subtitle(self) -> str:
        return self.encounter.game.name + (" · with the GM's secrets" if self.secrets else "")

    def batches(self) -> Iterator[list[SeenPost]]:
        ids = list(posts_for(self.encounter, self.viewer).reverse().values_list("id", flat=True))
        for start in range(0, len(ids), BATCH):
            posts = list(see_posts(self.encounter, self.viewer, ids[start : start + BATCH]))
            for post in posts:
                post.steps = [step for step in post.steps if step.seq <= self.encounter.seq]
            yield [post for post in posts if post.steps]


def link_to_rolls(post: SeenPost) -> str:
    return address_of("check_rolls", post.id) if post.has_dice and not post.secret else ""


def time_of(post: SeenPost) -> str:
    return f"{post.last.time:%Y-%m-%d %H:%M} UTC"
