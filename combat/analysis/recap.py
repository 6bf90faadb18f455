"""A fight looked back on, with what one viewer could know at each point of it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from django.contrib.auth.models import User
from django.http import Http404
from msgspec import Struct

from combat.access import Seat
from combat.analysis.digest import NOBODY, UNNAMED, Chapter, Faces, Layer, Mark, MarkKind, Score
from combat.analysis.fairness import Fairness, judge
from combat.analysis.stored_digests import digest_of
from combat.scenes import scene_after, scene_at
from combat.states import unpacked
from combat.visibility.board import SeenBoard, see_board
from combat.visibility.log import see_posts
from rules.common.board import Pool, hp_pool
from rules.common.lines import Line
from rules.common.state import UNSEEN
from rules.rehearsal.stage import ENEMIES, PARTY

# HP is read at so many posts, spread evenly; at fewer where the cast is large.
MOST_POINTS, FEWEST_POINTS, MOST_READINGS = 60, 8, 800
MOST_TURNING_POINTS = 12
# A side leads once it is this many points of HP share ahead.
LEAD = 10
MARKS = {
    "fell": "{name} goes down.",
    "rose": "{name} is back up.",
    "blow": "The hardest blow: {name} takes {amount} damage.",
    "form": "{name} changes form.",
    "clock": "The clock “{name}” is full.",
    "met": "Objective met: {name}",
    "failed": "Objective failed: {name}",
}


class Point(Struct, frozen=True):
    """`fill` is a percentage of full HP. Where only a band is known, `hp` is null and `fill` is the band's."""

    post: int
    fill: int
    hp: int | None = None
    band: str = ""


class Part(Struct):
    """What one combatant did and suffered."""

    id: str
    name: str
    side: str
    dealt: int
    taken: int
    healing: int
    prevented: int
    hp: list[Point]


class Fortune(Struct):
    """The share of its HP that a side has left. It is `rough` where bands went into it."""

    side: str
    rough: bool
    hp: list[Point]


class TurningPoint(Struct, frozen=True, order=True):
    post: int
    kind: Literal[MarkKind, "lead"]
    text: str


class Recap(Struct):
    """Fight 0 is the whole encounter. Its posts count from 1. Until `complete`, the log's end is still being read."""

    fight: int
    fights: int
    complete: bool
    posts: int
    sides: list[Fortune]
    combatants: list[Part]
    turning_points: list[TurningPoint]


class Luck(Struct):
    """`rolled` is by this site. `entered` was typed in or imported."""

    fight: int
    complete: bool
    rolled: Fairness
    entered: Fairness


class Still(Struct):
    """The board after one post of a fight."""

    post: int
    posts: int
    id: str
    lines: list[Line]
    table: SeenBoard


class HPReading(NamedTuple):
    """A combatant's HP at a post. `fight` is 0 between fights."""

    post: int
    fight: int
    id: str
    side: str
    pool: Pool


class FightReview:
    """One viewer's look at one fight: by default the latest."""

    def __init__(self, seat: Seat, fight: int | None) -> None:
        self.encounter, self.viewer = seat.encounter, seat.viewer
        digest, self.complete = digest_of(seat.encounter)
        self.fights = len(digest.chapters) - 1
        self.fight = self.fights if fight is None else fight
        if self.fight > self.fights and self.complete:
            raise Http404
        self.chapters = [self.open_layers(chapter) for chapter in digest.chapters]
        chosen = self.chapters[self.fight : self.fight + 1] if self.fight else self.chapters
        self.layers = [layer for layers in chosen for layer in layers]

    def open_layers(self, chapter: Chapter) -> list[Layer]:
        return [layer for layer in chapter.layers.values() if layer.is_open_to(self.viewer)]

    @cached_property
    def sides(self) -> list[str]:
        """In one order for the whole encounter, so that each keeps its place and colour from fight to fight."""
        met = (score.side for layers in self.chapters for layer in layers for score in layer.scores.values())
        return list(dict.fromkeys([PARTY, ENEMIES, *met]))

    def rank(self, side: str) -> int:
        return self.sides.index(side) if side in self.sides else len(self.sides)

    @cached_property
    def seqs(self) -> dict[str, int]:
        return {post: seq for layer in self.layers for post, seq in layer.posts.items()}

    @cached_property
    def posts(self) -> list[str]:
        return sorted(self.seqs, key=self.seqs.__getitem__)

    def recap(self) -> Recap:
        parts: dict[str, Part] = {}
        for layer in self.layers:
            for id, score in layer.scores.items():
                add_score(parts.setdefault(id, Part(id, score.name, score.side, 0, 0, 0, 0, [])), score)
        sides: dict[str, dict[int, list[Pool]]] = {}
        fights: dict[int, int] = {}
        for post, fight, id, side, pool in self.readings(len(parts)):
            parts[id].hp.append(Point(post, pool.fill or 0, pool.value, pool.band))
            sides.setdefault(side, {}).setdefault(post, []).append(pool)
            fights[post] = fight
        fortunes = [fortune_of(side, sides[side]) for side in sorted(sides, key=self.rank)]
        cast = sorted(parts.values(), key=lambda part: self.rank(part.side))
        turns = self.turning_points(list(changes_of_lead(fortunes, fights)))
        return Recap(self.fight, self.fights, self.complete, len(self.posts), fortunes, cast, turns)

    def readings(self, cast: int) -> Iterator[HPReading]:
        """The HP of each who had a part, at each sampled post, as the board showed it then."""
        count = min(len(self.posts), MOST_POINTS, max(MOST_READINGS // max(cast, 1), FEWEST_POINTS))
        places = (place * (len(self.posts) - 1) // max(count - 1, 1) for place in range(count))
        numbers = {self.seqs[self.posts[place]]: place + 1 for place in places}
        fights = self.encounter.game.fights
        fight_of = {
            seq: fight for fight, layers in enumerate(self.chapters) for layer in layers for seq in layer.posts.values()
        }
        for step in unpacked(self.encounter.steps.filter(seq__in=numbers).defer("text", "html").order_by("seq")):
            seq, scene = step.seq, scene_after(self.encounter, step)
            # The step that ends a fight is part of it, but what it restores decides nothing.
            fight = fight_of[seq] if scene.state.fighting else 0
            took_part = {id for layer in self.chapters[fight_of[seq]] for id in layer.scores}
            for one in filter(self.viewer.sees, scene.state.present()):
                if fight_of[seq] and one.id not in took_part:
                    continue
                for pool in fights.pools(scene, one):
                    if pool.id == "hp" and pool.value is not None and pool.maximum:
                        for seen in hp_pool(one, pool.value, pool.maximum, scene.state.settings, self.viewer):
                            yield HPReading(numbers[seq], fight, one.id, one.side, seen)

    def turning_points(self, leads: list[TurningPoint]) -> list[TurningPoint]:
        blows = [layer.blow for layer in self.layers if layer.blow]
        hardest = [self.told(max(blows, key=lambda blow: blow.amount))] if blows else []
        marks = [mark for layer in self.layers for mark in layer.marks if mark.post in self.seqs]
        # Where there is no room for all, who went down and got up gives way to the story's own turns.
        marks.sort(key=lambda mark: (mark.kind not in ("fell", "rose"), self.seqs[mark.post]))
        leads = leads[-MOST_TURNING_POINTS // 3 :]
        room = MOST_TURNING_POINTS - len(hardest) - len(leads)
        return sorted([*hardest, *leads, *map(self.told, marks[-room:])])

    def told(self, mark: Mark) -> TurningPoint:
        text = MARKS[mark.kind].format(name=mark.name, amount=mark.amount)
        return TurningPoint(self.posts.index(mark.post) + 1, mark.kind, text)

    def still(self, post: int | None) -> Still:
        """By default, after the last post."""
        post = len(self.posts) if post is None else post
        if not 1 <= post <= len(self.posts):
            raise Http404
        id, encounter = self.posts[post - 1], self.encounter
        steps = [step for seen in see_posts(encounter, self.viewer, [id]) for step in seen.steps if not step.undone]
        table = see_board(encounter, scene_at(encounter, self.seqs[id]), self.viewer)
        return Still(post, len(self.posts), id, [line for step in steps for line in step.lines], table)

    def luck(self) -> Luck:
        rolled, entered = [layer.rolled for layer in self.layers], [layer.entered for layer in self.layers]
        people = {person for faces in (*rolled, *entered) for person in faces}
        names = dict(User.objects.filter(id__in=people).values_list("id", "username"))
        names |= {NOBODY: "Nobody in person", UNNAMED: UNSEEN}
        return Luck(self.fight, self.complete, judge(piles_of(rolled, names)), judge(piles_of(entered, names)))


def add_score(part: Part, score: Score) -> None:
    part.dealt += score.dealt
    part.taken += score.taken
    part.healing += score.healing
    part.prevented += score.prevented


def fortune_of(side: str, readings: dict[int, list[Pool]]) -> Fortune:
    rough = any(pool.value is None for pools in readings.values() for pool in pools)
    return Fortune(side, rough, [Point(post, share_left(pools)) for post, pools in readings.items()])


def share_left(pools: list[Pool]) -> int:
    """A boss weighs more than a minion, unless the viewer has only their bands to go by."""
    weights = [pool.maximum or 0 for pool in pools]
    if not all(weights):
        weights = [1] * len(pools)
    return round(sum((pool.fill or 0) * weight for pool, weight in zip(pools, weights, strict=True)) / sum(weights))


def changes_of_lead(fortunes: list[Fortune], fights: dict[int, int]) -> Iterator[TurningPoint]:
    """`fights` says which fight each post is in. Nobody leads between fights, and a head start is no turning point."""
    standings: dict[int, list[tuple[int, str]]] = {}
    for fortune in fortunes:
        for point in fortune.hp:
            standings.setdefault(point.post, []).append((point.fill, fortune.side))
    leaders: dict[int, str] = {}
    for post, shares in sorted(standings.items()):
        (best, side), *rest = sorted(shares, reverse=True)
        ahead = side if rest and best - rest[0][0] >= LEAD else ""
        leader = leaders.setdefault(fights[post], ahead)
        if fights[post] and ahead and ahead != leader:
            yield TurningPoint(post, "lead", f"The {side} {'turn the tide' if leader else 'pull ahead'}.")
            leaders[fights[post]] = side


def piles_of(layers: list[Faces], names: dict[int, str]) -> dict[str, dict[int, Counter[int]]]:
    piles: dict[str, dict[int, Counter[int]]] = {}
    for faces in layers:
        for person, pile in faces.items():
            # The dice of an account that is gone are nobody's.
            own = piles.setdefault(names.get(person, names[NOBODY]), {})
            for sides, counts in pile.items():
                own.setdefault(sides, Counter()).update(counts)
    return piles
