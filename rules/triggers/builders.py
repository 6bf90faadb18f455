"""What the builder is handed for an enemy, with its triggers and forms, and for one trigger of a scene."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.common.intents import SetTrigger
from rules.common.sheet_triggers import SheetTrigger
from rules.common.state import Scene, Settings
from rules.fields import Choice, Field
from rules.forms import Edit, Edits, Group, Item, Page, why_full
from rules.names import key, unused
from rules.outline import Entry, Figure, Outline, Section
from rules.parsing import parse
from rules.problems import Report
from rules.storage import plain, read_step
from rules.system import Game, Sheets
from rules.triggers.checks import trigger_problems
from rules.triggers.form import TriggerForm
from rules.triggers.sheets import renamed, with_each_step, with_sheets
from rules.triggers.targets import ME
from rules.triggers.vocabulary import vocabulary_for, vocabulary_of

FORMS = Page("forms", "Forms and summons", ("forms",))
TRIGGERS = Page("triggers", "Triggers", ("triggers",))


def moved(item: Item, path: str) -> Item:
    """The same item, for a sheet that lies at `path` inside another."""
    if isinstance(item, Field):
        return replace(item, name=f"{path}.{item.name}")
    if isinstance(item, Edits):
        return replace(item, edits=tuple(replace(edit, path=f"{path}.{edit.path}") for edit in item.edits))
    return replace(
        item, path=item.path and f"{path}.{item.path}", items=tuple(moved(each, path) for each in item.items)
    )


class EnemyBuilder(Sheets[Any]):
    """A game's own pages for an NPC, and two more. `bestiary` gives the sheets that can be copied in as forms."""

    def __init__(self, game: Game, bestiary: Callable[[], Iterable[Any]]) -> None:
        self.game, self.npcs, self.bestiary = game, game.npcs, bestiary
        self.type, self.noun = game.npcs.type, game.npcs.noun

    def blank(self, name: str) -> Any:
        return self.npcs.blank(name)

    def check(self, sheet: Any) -> Report:
        return self.npcs.check(sheet)

    def outline(self, sheet: Any) -> Outline:
        return self.npcs.outline(sheet)

    def pages(self, sheet: Any) -> Sequence[Page]:
        if not hasattr(sheet, "triggers"):
            return self.npcs.pages(sheet)
        ours = (*FORMS.paths, *TRIGGERS.paths)
        own = (
            replace(page, paths=tuple(path for path in page.paths if path not in ours))
            for page in self.npcs.pages(sheet)
        )
        return (*own, FORMS, TRIGGERS)

    def form(self, sheet: Any, page: str) -> Sequence[Item]:
        if page == FORMS.id:
            return (self.forms_group(sheet, list(self.bestiary())),)
        return (self.triggers_group(sheet),) if page == TRIGGERS.id else self.npcs.form(sheet, page)

    def triggers_group(self, sheet: Any) -> Group:
        words = vocabulary_for(self.game, sheet)
        form = TriggerForm(words, [Choice(name, name) for name in words.sheets], ME)
        triggers, names = self.npcs.triggers(sheet), [each.name for each in self.npcs.triggers(sheet)]
        full = why_full(triggers, limits.TRIGGERS)
        edits = tuple(
            Edit(
                label, "append", "triggers", {"do": "trigger", **each, "name": unused(each["name"], names)}, reason=full
            )
            for label, each in form.starters().items()
        )
        groups = (form.group(plain(each), f"triggers.{place}") for place, each in enumerate(triggers))
        help = "Each is a moment, and what happens then. They join any encounter that this enemy joins."
        return Group("triggers", "Triggers", (*groups, Edits("Add a trigger", edits)), help=help)

    def forms_group(self, sheet: Any, bestiary: Sequence[Any], may_nest: bool = True) -> Group:
        forms = self.npcs.forms(sheet)
        names, full = [each.name for each in forms], why_full(forms, limits.FORMS)

        def add(label: str, form: Any, name: str) -> Edit:
            return Edit(
                label, "append", "forms", replace(form, name=unused(name[: limits.NAME_LENGTH - 3], names)), reason=full
            )

        copy = add("Another form of this enemy", replace(sheet, triggers=(), forms=()), f"{sheet.name}, second form")
        new = Edits("", (copy, add("A new summons", self.npcs.blank("Summons"), "Summons")))
        known = {each.name: each for each in reversed(bestiary) if each.name and each.name != sheet.name}
        copies = Edits("Copy one from the bestiary", tuple(add(name, known[name], name) for name in sorted(known)))
        groups = [self.form_group(form, f"forms.{place}", may_nest) for place, form in enumerate(forms)]
        help = "The sheets that its triggers can change it into, or bring in. They are kept inside this one."
        return Group("forms", FORMS.title, (*groups, new, *[copies] * bool(known)), help=help)

    def form_group(self, form: Any, path: str, may_nest: bool) -> Group:
        items = [item for page in self.npcs.pages(form) for item in self.npcs.form(form, page.id)]
        if may_nest or self.npcs.forms(form):
            items.append(
                replace(self.forms_group(form, (), may_nest=False), title="Its own forms and summons", folded=True)
            )
        items.append(replace(self.triggers_group(form), title="Its own triggers", folded=True))
        return Group(
            path, form.name or "Unnamed", tuple(moved(item, path) for item in items), removable=True, folded=True
        )

    def edit(self, sheet: Any, path: str, change: Callable[[Any], Any]) -> Any:
        """An edit inside a form is carried through that form, and its new name to the triggers that use it."""
        if not (path.startswith("forms.") and path.count(".") > 1):
            return self.npcs.edit(sheet, path, change)
        _, number, inner = path.split(".", 2)
        forms, place = list(self.npcs.forms(sheet)), int(number)
        was, others = forms[place], {key(each.name) for each in forms if each is not forms[place]}
        now = forms[place] = self.edit(was, inner, lambda form: change(with_form(sheet, place, form)).forms[place])
        sheet = replace(sheet, forms=tuple(forms))
        if now.name == was.name or not (now.name and was.name) or {key(now.name), key(was.name)} & others:
            return sheet
        names = {was.name: now.name}
        triggers = with_sheets(
            renamed(map(plain, self.npcs.triggers(sheet)), names), lambda name: names.get(name, name)
        )
        return replace(sheet, triggers=parse(triggers, tuple[SheetTrigger, ...]))

    def suited(self, sheet: Any, settings: Settings) -> Any:
        return self.npcs.suited(sheet, settings)

    def examples(self) -> Sequence[Any]:
        return self.npcs.examples()


def with_form(sheet: Any, place: int, form: Any) -> Any:
    return replace(sheet, forms=(*sheet.forms[:place], form, *sheet.forms[place + 1 :]))


class TriggerBuilder(Sheets[SetTrigger]):
    """One trigger of a scene. The scene's sheets must hold each of the `offered` keys."""

    type = SetTrigger
    noun = "trigger"

    def __init__(self, game: Game, scene: Scene[Any], offered: Sequence[Choice], owner: str = "") -> None:
        self.game, self.scene, self.offered = game, scene, offered
        self.words = vocabulary_of(game, scene, owner)

    def menus(self, trigger: SetTrigger) -> TriggerForm:
        fights, present = self.game.fights, self.scene.state.present()
        # The toughest enemy is the likeliest boss.
        subject = max(present, key=lambda one: (one.npc, fights.hp_of(self.scene, one).maximum or 0), default=None)
        requests = [option for option in fights.gm_options(self.scene) if option.intent.do == "ask"]
        return TriggerForm(
            self.words.including(trigger.steps), self.offered, subject.id if subject else "", requests[:1]
        )

    def starters(self) -> dict[str, SetTrigger]:
        names = [each.name for each in self.scene.state.triggers]
        starters = self.menus(self.blank("")).starters().items()
        return {label: parse(each | {"name": unused(each["name"], names)}, SetTrigger) for label, each in starters}

    def blank(self, name: str) -> SetTrigger:
        return SetTrigger(name=name)

    def check(self, sheet: SetTrigger) -> Report:
        return Report(trigger_problems(self.words, sheet), {})

    def outline(self, sheet: SetTrigger) -> Outline:
        steps = Figure("Steps", f"{len(sheet.steps)} of {limits.TRIGGER_STEPS}")
        entry = Entry("", sheet.name, effect=self.menus(sheet).sentence(plain(sheet)))
        return Outline(sheet.name, "", (steps,), (Section("What it does", (entry,)),))

    def pages(self, sheet: SetTrigger) -> Sequence[Page]:
        return (Page("trigger", "Trigger", SetTrigger.__struct_fields__),)

    def form(self, sheet: SetTrigger, page: str) -> Sequence[Item]:
        return tuple(self.menus(sheet).items(plain(sheet), ""))

    def follow_edit(self, before: SetTrigger, after: SetTrigger) -> SetTrigger:
        """Its steps are plain data, so each is read here, and one that does not fit its kind is refused."""
        steps = with_each_step(after.steps, lambda step: plain(read_step(self.game, without_blanks(step))))
        return replace(after, steps=steps)


def without_blanks(step: dict[str, Any]) -> dict[str, Any]:
    """A box that was emptied leaves its field out."""
    return {
        name: without_blanks(value) if isinstance(value, dict) else value
        for name, value in step.items()
        if value is not None
    }
