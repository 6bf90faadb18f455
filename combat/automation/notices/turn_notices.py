"""Notices that stand while an encounter waits on someone: their turn, a request for an undo, and the clock's."""

from dataclasses import dataclass, field

from accounts.notices import delivery
from accounts.notices.kinds import Kind
from accounts.notices.models import Notice
from combat.automation.notices.deadline_notices import Standing, pace_notices
from combat.automation.notices.recipients import MOST_NAMES, Readers, mark_of
from combat.models import Encounter
from rules.common.lines import spell_names

Told = dict[str, dict[str, list[str]]]
WANTED = {"turn": "{}", "roll": "a roll for {}", "post": "a post from {}"}
# An encounter's id follows it.
TURN_TOPIC = "turn/"


@dataclass
class Duties:
    """What has changed since people were last told, and what they will have been told afterwards."""

    told: Told = field(default_factory=dict)
    begun: list[Notice] = field(default_factory=list)
    lessened: list[Notice] = field(default_factory=list)
    ended: dict[str, list[int]] = field(default_factory=dict)

    def tell(self) -> None:
        for topic, users in self.ended.items():
            delivery.withdraw(topic, users)
        for notice in self.lessened:
            delivery.reword(notice)
        delivery.send(self.begun)


def turn_notice(encounter: Encounter, user: int, text: str) -> Notice:
    return Notice(
        user_id=user,
        kind=Kind.TURN,
        text=text,
        headline=f"Your turn in {encounter.title}.",
        address=encounter.get_absolute_url(),
        topic=f"{TURN_TOPIC}{encounter.id}",
        waiting=True,
    )


def standing(encounter: Encounter, readers: Readers) -> Standing:
    """Each notice that should stand now, with the waits that it is about."""
    ledger, title, address = encounter.ledger, encounter.title, encounter.get_absolute_url()
    for user, viewer in readers.items():
        waits = ledger.waiting_for(viewer)
        marks, names = [mark_of(wait) for wait in waits], [WANTED[wait.why].format(wait.name) for wait in waits]
        if viewer.gm and ledger.gm_wanted:
            marks.append(f"gm/{ledger.gm_wanted}")
            names.append("a player needs your answer")
        if marks:
            yield turn_notice(encounter, user, f"Your turn in {title}: {spell_names(names, MOST_NAMES)}."), marks
        if viewer.gm and (asked := ledger.undo_request):
            text, topic = f"{asked.by} asks for an undo in {title}.", f"undo/{encounter.id}"
            notice = Notice(user_id=user, kind=Kind.REQUEST, text=text, address=address, topic=topic)
            yield notice, [str(asked.since)]
    yield from pace_notices(encounter, readers)


def find_duties(encounter: Encounter, readers: Readers, told: Told) -> Duties:
    duties = Duties()
    for notice, marks in standing(encounter, readers):
        known = told.get(notice.topic, {}).get(str(notice.user_id), [])
        duties.told.setdefault(notice.topic, {})[str(notice.user_id)] = marks
        if not set(marks).issubset(known):
            duties.begun.append(notice)
            # The last turn is over, however lately it was told of, so this is not a rewording of it.
            if notice.waiting and known and set(marks).isdisjoint(known):
                duties.ended.setdefault(notice.topic, []).append(notice.user_id)
        elif marks != known:
            duties.lessened.append(notice)
    for topic, users in told.items():
        if ended := [int(user) for user in users if user not in duties.told.get(topic, {})]:
            duties.ended.setdefault(topic, []).extend(ended)
    if duties.begun:
        at_the_table = last_to_act(encounter)
        for notice in duties.begun:
            notice.to_send = not (notice.waiting and notice.user_id == at_the_table)
    return duties


def last_to_act(encounter: Encounter) -> int | None:
    """Someone who passed the turn to themselves by hand needs no alert about it."""
    return encounter.steps.filter(seq=encounter.seq, manner="").values_list("author", flat=True).first()
