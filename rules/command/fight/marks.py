"""Invoking a Mark of Mastery, which takes no turn, and the GM's answer."""

from rules.command.fight.arena import Arena, Fight
from rules.command.fight.events import Invoked, MarkAnswered
from rules.command.fight.intents import AnswerMark, Invoke
from rules.command.fight.state import Member
from rules.command.names import mark_id, mark_name
from rules.problems import Refusal


def why_not_invoke(arena: Arena, one: Member) -> str:
    if not arena.edition.invokes_marks:
        return f"Marks cannot be invoked in {arena.edition.name}."
    return f"The GM has yet to answer {mark_name(one.invoked)}." if one.invoked else ""


def invoke(fight: Fight, one: Member, intent: Invoke) -> None:
    if why := why_not_invoke(fight, one):
        raise Refusal(why, rule="marks")
    mark, ranks = mark_id(intent.name), fight.kit(one).fighter.marks
    if mark not in ranks:
        raise Refusal(f"{one.name} has no Mark “{intent.name}”.", "name", "marks")
    one.invoked = mark
    fight.tell(Invoked(subject=one.id, mark=mark_name(mark), rank=ranks[mark], request=intent.request.strip()))
    fight.play.outcome = {"for_gm": True}


def answer_mark(fight: Fight, intent: AnswerMark) -> None:
    for one in fight.play.find_some(intent.targets):
        if not one.invoked:
            raise Refusal(f"{one.name} has not invoked a Mark.", "targets", "marks")
        fight.tell(MarkAnswered(subject=one.id, mark=mark_name(one.invoked), answer=intent.answer.strip()))
        one.invoked = ""
