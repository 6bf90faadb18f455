"""Filling in an option: a menu for each choice, then one dialog for whatever is typed. The last answer takes it."""

import zlib
from collections.abc import Iterator

from msgspec.structs import replace

from combat.access import Seat
from combat.discord import components as ui
from combat.discord.bot.screens import Form, Screen
from combat.discord.bot.steps import DONE_ALREADY, OUT_OF_DATE, is_done, key_for, refuse_if_moved_on, take
from combat.discord.bot.turn_menu import UNFOLD, is_folded, joined, mark_of
from combat.discord.bot.visit import PROSE_BOXES, Visit
from combat.discord.components import Json, Row
from combat.discord.lengths import clip
from combat.forum.wording import inline
from combat.services.steps import Stale
from combat.views.options import aside_of, health_on
from combat.visibility.board import board_now, see_options
from core.markup.escape import MARKDOWN, bold
from rules import engine
from rules.common.intents import EndTurn, Intent, Post
from rules.common.lines import spell_names
from rules.common.menu import Option, fill_in
from rules.fields import Choice, Field, choices
from rules.problems import Refusal
from rules.storage import plain

FORM = "form"
YES_OR_NO = choices({"true": "Yes", "false": "No"})
DETAIL_LENGTH = 400

Questions = dict[int, Field]


def as_question(field: Field) -> Field:
    if field.kind != "flag":
        return field
    return replace(field, kind="one", value=str(bool(field.value)).lower(), choices=YES_OR_NO, extra=True)


def is_typed(field: Field) -> bool:
    return field.kind not in ("one", "many")


def takes_prose(option: Option) -> bool:
    return isinstance(option.intent, EndTurn | Post)


def draft_key_for(seat: Seat, intent: Intent) -> str:
    aside = aside_of(intent)
    return seat.encounter.get_absolute_url() + (aside and f"#{aside}")


def begin(screen: Screen, option: Option) -> Screen:
    """The answers start as the option offers them, and stay so even if it comes to offer others."""
    fields = list(map(as_question, option.fields))
    form = Form(mark_of(option), plain(option.intent), [each.name for each in fields], [each.picked for each in fields])
    return replace(screen, view=FORM, form=form, page=0)


def form_of(screen: Screen) -> Form:
    if screen.form is None:
        raise Stale(OUT_OF_DATE)
    return screen.form


def find_option(seat: Seat, screen: Screen, mark: str) -> Option:
    if is_done(seat, key_for(screen, mark)):
        raise Stale(DONE_ALREADY)
    option = next((each for each in see_options(seat, screen.actor) if mark_of(each) == mark), None)
    if option is None or option.reason:
        raise Stale(f"{OUT_OF_DATE} {option.reason if option else ''}")
    refuse_if_moved_on(seat, screen, option.intent)
    return option


def questions_of(option: Option, form: Form) -> Questions:
    """Each holds its answer so far."""
    fields = enumerate(map(as_question, option.fields))
    return {place: each.holding(form.answers[place]) for place, each in fields if is_typed(each) or each.choices}


def unanswered(option: Option, form: Form, typed: bool) -> Questions:
    questions = questions_of(option, form).items()
    left = {place: each for place, each in questions if not is_folded(each) and place not in form.answered}
    return {place: each for place, each in left.items() if is_typed(each) == typed}


def shown_choice(option: Option, form: Form) -> int | None:
    return next(iter(unanswered(option, form, typed=False)), None) if form.changing is None else form.changing


def answering(screen: Screen, given: dict[int, tuple[str, ...]], settled: bool = True) -> Screen:
    form = form_of(screen)
    form = replace(form, answers=[given.get(place, answer) for place, answer in enumerate(form.answers)])
    if not settled:
        return replace(screen, form=form)
    return replace(screen, form=replace(form, answered=form.answered.union(given), changing=None), page=0)


def value_of(choice: Choice) -> str:
    """An entry's value can be neither empty nor long."""
    return f"{zlib.crc32(choice.value.encode()):x}"


def pages_of(field: Field) -> list[list[Choice]]:
    return ui.in_groups(list({value_of(each): each for each in field.choices}.values()), ui.MENU_ENTRIES)


def open_option(visit: Visit, seat: Seat, screen: Screen, mark: str) -> Json:
    """From its button, which names it, or from the list."""
    mark = mark or visit.picked
    option = find_option(seat, screen, mark.removeprefix(UNFOLD))
    screen = begin(screen, option)
    return draw(visit, seat, screen, option) if mark.startswith(UNFOLD) else go_on(visit, seat, screen, option)


def go_on(visit: Visit, seat: Seat, screen: Screen, option: Option, key: str = "") -> Json:
    if unanswered(option, form_of(screen), typed=False):
        return draw(visit, seat, screen, option)
    return finish(visit, seat, screen, option, key)


def finish(visit: Visit, seat: Seat, screen: Screen, option: Option, key: str = "") -> Json:
    """With the choices as they stand."""
    screen = answering(screen, {})
    boxes = [box_for(place, field) for place, field in unanswered(option, form_of(screen), typed=True).items()]
    if takes_prose(option):
        boxes, draft_key = boxes[: ui.DIALOG_BOXES - len(PROSE_BOXES)], draft_key_for(seat, option.intent)
        return visit.ask_for_prose(screen, option.label, "typed", boxes, draft_key, isinstance(option.intent, Post))
    if boxes:
        return visit.ask(screen, option.label, "typed", boxes[: ui.DIALOG_BOXES])
    return send(visit, seat, screen, key)


def box_for(place: int, field: Field) -> Json:
    return ui.text_box(field.label, str(place), field.picked[0], field.help, long=field.kind == "prose")


def send(visit: Visit, seat: Seat, screen: Screen, key: str = "") -> Json:
    """A refusal leads back to the form, with every answer still in it."""
    form = form_of(screen)
    try:
        answers = ((name, value) for name, values in zip(form.names, form.answers, strict=True) for value in values)
        intent = fill_in(engine.read_intent(seat.encounter.game, form.step), answers)
        return take(visit, seat, screen, intent, key or key_for(screen, form.option, visit.prose))
    except Stale:
        raise
    except Refusal as refusal:
        visit.say(str(refusal))
        visit.keep_prose()
        return draw_form(
            visit, visit.seat(screen.encounter), replace(screen, form=replace(form, answered=frozenset()), draft="")
        )


def pick(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    form = form_of(screen)
    option = find_option(seat, screen, form.option)
    place = shown_choice(option, form)
    if place is None or (field := questions_of(option, form).get(place)) is None:
        raise Stale(OUT_OF_DATE)
    values = visit.interaction.data.values
    picked = tuple(choice.value for choice in field.choices if value_of(choice) in values)
    if len(set(picked)) < len(values) or not (picked or field.kind == "many"):
        visit.say("That can no longer be chosen, so nothing was done.")
        return draw(visit, seat, screen, option)
    if field.kind == "many":
        on_page = {choice.value for choice in ui.turn_to(pages_of(field), screen.page)[0]}
        kept = (value for value in field.picked if value not in on_page and value not in picked)
        return draw(visit, seat, answering(screen, {place: (*kept, *picked)}, settled=False), option)
    onward = go_on if form.changing is None else draw
    return onward(visit, seat, answering(screen, {place: picked[:1]}), option)


def keep_answer(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    form = form_of(screen)
    option = find_option(seat, screen, form.option)
    place = shown_choice(option, form)
    return draw(visit, seat, answering(screen, {} if place is None else {place: form.answers[place]}), option)


def change(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    form = form_of(screen)
    option = find_option(seat, screen, form.option)
    for place, field in questions_of(option, form).items():
        if str(place) == visit.picked:
            screen = replace(screen, form=replace(form, changing=place), page=0)
            if is_typed(field):
                return visit.ask(screen, option.label, "typed", [box_for(place, field)])
    return draw(visit, seat, screen, option)


def confirm(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    return finish(visit, seat, screen, find_option(seat, screen, form_of(screen).option))


def read_dialog(visit: Visit, seat: Seat, screen: Screen, _: str) -> Json:
    form, typed = form_of(screen), visit.interaction.data.typed
    given = {place: (typed[str(place)].strip(),) for place in range(len(form.names)) if str(place) in typed}
    return (send if form.changing is None else draw_form)(visit, seat, answering(screen, dict(given)))


def draw_form(visit: Visit, seat: Seat, screen: Screen) -> Json:
    return draw(visit, seat, screen, find_option(seat, screen, form_of(screen).option))


def draw(visit: Visit, seat: Seat, screen: Screen, option: Option) -> Json:
    form = form_of(screen)
    questions, place = questions_of(option, form), shown_choice(option, form)
    field = None if place is None else questions.get(place)
    more = unanswered(option, form, typed=False).keys() - {place}
    others = [ui.entry(each.label, str(at), spell_answer(each)) for at, each in questions.items() if at != place]
    aim = replace(option, fields=tuple(questions.values())).aim
    buttons = [
        ui.button(f"{option.label} → {aim}" if aim else option.label, "confirm", ui.PRIMARY),
        *([ui.button("Next question", "keep")] if more and field else []),
        ui.button("Back", "menu"),
    ]
    rows = [
        *(choice_rows(seat, field, screen.page) if field else ()),
        ui.menu("Change something else", "change", others[: ui.MENU_ENTRIES]),
        buttons,
    ]
    lines = list(form_lines(option, questions, field))
    typing = takes_prose(option) or unanswered(option, form, typed=True)
    if field and field.kind == "one" and form.changing is None and not (more or typing):
        lines.append("-# Choosing takes the step at once.")
    return visit.show(screen, lines, rows)


def choice_rows(seat: Seat, field: Field, page: int) -> list[Row]:
    """A single choice is never shown as picked, since Discord sends nothing when that one is picked again."""
    many, health = field.kind == "many", health_on(board_now(seat).board)
    shown, paging = ui.turn_to(pages_of(field), page)
    entries = [
        ui.entry(
            each.label,
            value_of(each),
            joined(each.hint, health.get(each.value, "")),
            many and each.value in field.picked,
        )
        for each in shown
    ]
    return [ui.menu(f"{field.label}…", "pick", entries, many), paging]


def spell_answer(field: Field) -> str:
    if is_typed(field):
        return field.picked[0]
    return spell_names([choice.label for choice in field.choices if choice.value in field.picked], 3)


def form_lines(option: Option, questions: Questions, shown: Field | None) -> Iterator[str]:
    yield joined(bold(option.label, MARKDOWN), inline(joined(option.tag, option.odds), MARKDOWN))
    yield inline(clip(option.detail, DETAIL_LENGTH), MARKDOWN)
    for field in questions.values():
        if answer := spell_answer(field):
            yield inline(f"{field.label}: {answer}", MARKDOWN)
    yield inline(shown.help, MARKDOWN) if shown else ""
