"""A menu's options in boxes: each threat with its answers, then the groups, with what is not wanted now folded."""

from django.http import QueryDict
from django.utils.safestring import SafeString

from combat.views.options import Health, draw_options
from core.fragments import draw
from rules.common.board import Incoming
from rules.common.menu import END, Option
from rules.common.options import ASIDES


def in_groups(options: list[Option]) -> dict[str, list[Option]]:
    """A rare option keeps its heading if its whole group is rare, and otherwise goes under ASIDES, which is last."""
    common = {option.group for option in options if option.weight != "rare"}
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(ASIDES if option.weight == "rare" and option.group in common else option.group, []).append(
            option
        )
    return dict(sorted(groups.items(), key=lambda group: group[0] == ASIDES))


def why_closed(group: list[Option]) -> str:
    """The one reason for which a whole group is greyed, so that it can be said once."""
    reasons = {option.reason for option in group}
    return reasons.pop() if len(reasons) == 1 and len(group) > 1 else ""


def draw_menu(
    options: list[Option],
    incoming: tuple[Incoming, ...],
    ruleset: str,
    typed: QueryDict | None,
    health: Health | None = None,
) -> SafeString:
    """`typed` is a form that was refused. Nothing is folded then, so that what was pressed is in view."""

    def box(id: str, kind: str, title: str, group: list[Option], folded: bool = False, why: str = "") -> str:
        drawn = draw_options(group, ruleset, typed, health)
        return draw("combat/live/box.jinja", id=id, kind=kind, title=title, folded=folded, why=why, options=drawn)

    boxes = [
        box(f"in-{each.id}", "threat", each.text, [option for option in options if option.answers == each.id])
        for each in incoming
    ]
    threats = {each.id for each in incoming}
    rest = [option for option in options if option.group != END and option.answers not in threats]
    for title, group in in_groups(rest).items():
        why = why_closed(group)
        unwanted = bool(why) or title == ASIDES or all(option.weight == "rare" for option in group)
        boxes.append(box(f"g-{title.encode().hex()}", "group", title, group, unwanted and not typed, why))
    return SafeString("".join(boxes))
