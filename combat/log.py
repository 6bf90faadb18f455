"""The one way to write to an encounter: append steps, in one transaction, with its row locked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.http import Http404

from accounts.speech_colours import chosen_colour
from combat import posts
from combat.access import Seat
from combat.idempotency import stored_key
from combat.ledger import EVERYONE, Wait, Why, read_ledger, stamp
from combat.models import ARCHIVED, Encounter, JoinedSheet, Post, Step
from combat.prose import Prose, render_prose
from combat.scenes import joined, scene_from, scene_of
from combat.signals import prose_written
from combat.states import Packer
from core.prepared import Prepared
from core.prepared_writes import insert_row, update_row
from core.storage_budget import charge, require_room, size_of_row
from core.transactions import queued_transaction
from rules import engine
from rules.common import order
from rules.common.events import Event, speaker_in
from rules.common.intents import Intent, Join
from rules.common.intents import Post as PostIntent
from rules.common.play import Play
from rules.common.state import SPECTATOR, Combatant, Scene, State, Viewer
from rules.dice import Dice, Face
from rules.problems import Forbidden, Refusal
from rules.storage import dump

# Every step stores the state, and attacks that nobody settles would make it grow for ever.
STATE_KILOBYTES = 256
LOCKED = Prepared(
    lambda encounter_id: (
        # Without `no_key`, PostgreSQL would hold up every new row that refers to the encounter, and could deadlock.
        Encounter.objects.select_for_update(no_key=True)
        .filter(id=encounter_id)
        .values_list("state", "seq", "ledger_text", "edited", "archived")
    )
)


@dataclass
class Ask:
    """A step that someone asks for."""

    intent: Intent
    dice: Dice = field(default_factory=Dice)
    prose: Prose = Prose()  # noqa: RUF009 - immutable
    link: str = ""
    manner: str = ""
    # An undone step that this one plays again, and whose author it keeps.
    again: Step | None = None


class Log:
    """An encounter that is locked for writing. Changes to `ledger` are saved with it."""

    def __init__(self, seat: Seat, key: str | None) -> None:
        self.seat = seat
        self.encounter = encounter = seat.encounter
        self.game = encounter.game
        self.key = key
        if not (rows := LOCKED.rows(encounter_id=encounter.id)):
            raise Http404  # deleted since the seat was fetched
        encounter.state, encounter.seq, text, encounter.edited, encounter.archived = rows[0]
        self.ledger = encounter.ledger = read_ledger(text)
        self.scene, self._found = scene_of(encounter), encounter.state
        self.appended: list[Step] = []
        # How many events those hold, and how many characters their states and events have before they are packed.
        self.told = self.stored = 0
        self.turns = posts.turns_in(self.scene.state)
        # While this is set, steps go into one post, whoever acts in them.
        self.shared_post: posts.SharedPost | None = None
        self.packer: Packer | None = None

    @cached_property
    def found(self) -> Scene[Any]:
        """As it was before these steps."""
        return scene_from(self.encounter, self._found)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.seat.gm, self.ledger.controls(self.seat.user.pk if self.seat.user else None))

    def authorise(self, intent: Intent) -> None:
        """For checks that must come after the question of who may act, lest their refusals leak."""
        engine.authorise(self.game, Play(self.scene, Dice(), self.viewer), intent)

    def find(self, combatant: str) -> Combatant:
        one: Combatant = Play(self.scene, Dice(), self.viewer).find(combatant, "combatant")
        return one

    def refuse_if_full(self, intent: Intent) -> None:
        if len(self.encounter.state) > STATE_KILOBYTES * 1024 and can_add_to_state(intent):
            self.authorise(intent)
            raise Refusal(
                f"An encounter keeps track of at most {STATE_KILOBYTES} KB at once, and this one is full. "
                "Settle the attacks that are incoming, or end the fight."
            )

    def append(self, ask: Ask, in_place: bool = False) -> Step:
        """`in_place` spares a copy of the state, for a caller that keeps nothing of `scene` from before the step."""
        self.refuse_if_full(ask.intent)
        apply = engine.apply_in_place if in_place else engine.apply
        try:
            play = apply(self.game, self.scene, ask.intent, ask.dice, self.viewer)
        except (Refusal, Forbidden):
            if in_place:
                self.scene = scene_of(self.encounter)
            raise
        for key, sheet in play.filed.items():
            self.keep_sheet(key, sheet, play.stems.get(key))
        return self.record(ask, play.state, play.events, ask.dice.faces, play.outcome)

    def keep_sheet(self, key: str, sheet: Any, stem: str | None) -> None:
        """One that the rules have filed, for a summons or a change of form. It has the portrait of its `stem`."""
        portrait = joined(self.game, stem).portrait if stem else ""
        fields = {"encounter": self.encounter, "npc": True, "sheet": dump(sheet), "portrait": portrait}
        row, is_new = JoinedSheet.objects.get_or_create(id=key, defaults=fields)
        if is_new:
            charge(self.seat.user.pk if self.seat.user else None, size_of_row(row))

    def record(
        self, ask: Ask, state: State[Any], events: list[Event], faces: Sequence[Face] = (), outcome: Any = None
    ) -> Step:
        encounter = self.encounter
        refuse_if_archived(encounter)
        audience = audience_of(events)
        seq = self.next_seq()
        author = ask.again.author if ask.again else self.seat.user
        colour = speech_colour(author, ask.intent, state, events) if ask.prose.text else ""
        prose = render_prose(ask.prose.text, ask.prose.markup, colour) if colour else ask.prose
        step = Step(
            encounter=encounter,
            seq=seq,
            time=self.ledger.reading_at(seq),
            author=author,
            manner=ask.manner,
            actor=ask.intent.actor or "",
            do=ask.intent.do,
            intent=dump(ask.intent),
            faces=dump(faces),
            outcome=dump(outcome),
            audience=None if audience is None else " ".join(audience),
            link=ask.link,
            key=None if self.appended else self.key,
            colour=colour,
            **prose._asdict(),
        )
        text = dump(state)
        # It is handed back only once the step is saved, so no later step is packed against one that was not.
        packer, self.packer = self.packer or Packer.after(encounter.id, encounter.seq), None
        packer.pack(step, text, dump(events))
        posts.place(step, ask.intent, events, self.turns, state, self.ledger, self.shared_post)
        insert_row(step)
        self.packer = packer
        if step.text:
            prose_written.send(Step, step=step)
        # Whoever asked pays, even for a step that is played again under its author's name.
        charge(self.seat.user.pk if self.seat.user else None, size_of_row(step) + step.events_length)
        self.ledger.seqs.update(dict.fromkeys([EVERYONE] if audience is None else audience, step.seq))
        encounter.state, encounter.seq = text, step.seq
        self.scene, self.turns = Scene(state, self.scene.sheets), posts.turns_in(state)
        self.appended.append(step)
        self.told += len(events)
        self.stored += len(text) + step.events_length
        return step

    @contextmanager
    def one_post(self, post_id: str = "") -> Iterator[None]:
        self.shared_post = shared = posts.SharedPost(post_id)
        yield
        shared.save()
        self.shared_post = None

    def touch(self) -> int:
        """Something that is no step has changed, so that open pages must be drawn again."""
        self.encounter.edited = self.next_seq()
        return self.encounter.edited

    def next_seq(self) -> int:
        latest, now = self.encounter.latest, stamp()
        redated = self.ledger.is_outdated(latest, now)
        seq = self.ledger.advance(latest, now)
        if redated:
            Post.objects.filter(encounter=self.encounter).update(version=seq)
        return seq

    def save(self) -> None:
        encounter = self.encounter
        self.note_waiting()
        if self.secrets_show():
            self.touch()
        encounter.ledger_text = dump(self.ledger)
        encounter.time, encounter.unswept = self.ledger.reading_at(encounter.latest), True
        update_row(encounter, "state", "seq", "ledger_text", "edited", "time", "unswept")

    def note_waiting(self) -> None:
        state, ledger, fights = self.scene.state, self.ledger, self.game.fights
        since = {(wait.id, wait.why): wait.since for wait in ledger.waiting if wait.round == state.round}
        up, ledger.waiting = {one.id for one in order.waiting_on(state) if fights.has_turns}, []
        for one in fights.waiting_on(state):
            why: Why = "turn" if one.id in up else "roll" if fights.answer_for(self.scene, one) else "post"
            began = since.get((one.id, why), self.encounter.seq)
            ledger.waiting.append(Wait(one.id, one.name, one.hidden, state.round, began, why))
        ledger.gm_wanted = (ledger.gm_wanted or self.encounter.seq) if fights.waits_on_gm(state) else 0

    def secrets_show(self) -> bool:
        """Whether secret steps have changed the board for people who cannot see them, as by passing them the turn."""
        if any(step.audience is None for step in self.appended) or self.scene.state == self.found.state:
            return False
        return engine.show(self.game, self.found, SPECTATOR) != engine.show(self.game, self.scene, SPECTATOR)


def speech_colour(author: User | None, intent: Intent, state: State[Any], events: list[Event]) -> str:
    if isinstance(intent, PostIntent) and intent.talk:
        return ""
    actor = state.combatants.get(intent.actor or "")
    return chosen_colour(author, actor.name if actor else speaker_in(events))


def refuse_if_archived(encounter: Encounter) -> None:
    if encounter.archived:
        raise Refusal(ARCHIVED)


def can_add_to_state(intent: Intent) -> bool:
    """Judged before any die falls. Turns can still be ended, and the GM's own steps taken, to make room."""
    return isinstance(intent, Join) or (intent.asked_by == "actor" and bool(intent.targets))


def audience_of(events: list[Event]) -> list[str] | None:
    """Whoever hears any of them."""
    if any(event.audience is None for event in events):
        return None
    return sorted({id for event in events for id in event.audience or ()})


@contextmanager
def open_log(seat: Seat, key: str | None = None) -> Iterator[Log]:
    """The seat is out of date afterwards: fetch a new one to read the result."""
    with queued_transaction():
        log = Log(seat, key)
        yield log
        log.save()


def write_once(seat: Seat, key: str, write: Callable[[Log], object], urgent: bool = False) -> Step:
    """The first step that `write` appends or, if this user has sent `key` before, the one appended then.

    Repeats are rare, so they are looked for only after a write has failed. A full account may make an `urgent` one.
    """
    seat.require_member()
    digest = stored_key(key)
    try:
        require_room(seat.person.pk, urgent=urgent)
        with open_log(seat, digest) as log:
            write(log)
            return log.appended[0]
    except (Refusal, Forbidden, IntegrityError):
        if digest and (earlier := seat.encounter.steps.filter(author=seat.user, key=digest).first()):
            return earlier
        raise
