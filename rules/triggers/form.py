"""The form that builds a trigger from menus, in a scene or on an enemy's sheet. It reads triggers as plain data."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.coercion import join
from rules.common.improvising import DAMAGE, HAZARD
from rules.common.menu import Option
from rules.common.options import CHANGE, CLOCK_BY, CLOCK_PARTS, PER_ROUND, SECRET_CLOCK, TURNS
from rules.common.state import When
from rules.fields import Choice, Field, choices
from rules.forms import Edit, Edits, Group, Item, why_full
from rules.names import capitalised
from rules.parsing import parse
from rules.triggers.targets import HEROES, ME, ONE_HERO, SUMMONS
from rules.triggers.vocabulary import Vocabulary
from rules.triggers.wording import sentence_of, word_steps, word_when

Step = dict[str, Any]

MOMENTS = {
    "hp": "Someone's HP gets low",
    "falls": "Someone falls",
    "turn": "Someone's next turn ends",
    "round": "A round begins",
    "clock": "A clock is full",
    "start": "The fight starts",
}
ABOUT_SOMEONE = ("who", "targets", "source")
NONE = Choice("", "None")


class TriggerForm:
    """`sheets` are what it can summon, `subject` is whom a new trigger is about, and `more` are a game's own steps."""

    def __init__(self, words: Vocabulary, sheets: Sequence[Choice], subject: str, more: Sequence[Option] = ()) -> None:
        self.words, self.sheets, self.subject = words, tuple(sheets), subject
        self.more = {option.intent.do: option for option in more}
        self.whom = tuple(Choice(word, capitalised(name)) for word, name in {**words.cast, **words.groups}.items())
        self.singles = tuple(Choice(word, capitalised(name)) for word, name in words.cast.items())

    def filled(self, fields: Iterable[Field], data: Step, path: str) -> Iterator[Field]:
        """Each field's own value stands for what `data` leaves out. One who has gone stays on offer while chosen."""
        for field in fields:
            value = data.get(field.name, field.value)
            field = field.holding(tuple(value) if isinstance(value, list) else value)
            offered = {"", *(each.value for each in field.choices)}
            gone = [word for word in field.picked if word not in offered] if field.name in ABOUT_SOMEONE else []
            strays = (Choice(word, capitalised(self.words.name(word))) for word in gone)
            yield replace(field, name=join(path, field.name), choices=(*strays, *field.choices))

    def starters(self) -> dict[str, Step]:
        """By label, a new trigger of each kind that this game has."""
        who, clock = self.subject, next(iter(self.words.clocks or ()), "")
        starters: dict[str, Step] = {
            "At half HP": {"name": "Half HP", "when": {"type": "hp", "who": who}},
            "When someone falls": {"name": "A fall", "when": {"type": "falls", "who": who}},
            "Every round": {"name": "Hazard", "when": {"type": "round", "every": 1}},
            "In one round": {"name": "Later on", "when": {"type": "round", "number": 3}},
            "When a clock is full": {"name": "Time is up", "when": {"type": "clock", "name": clock}},
            "As the fight starts": {"name": "Opening", "when": {"type": "start"}},
            "A wind-up": self.wind_up(),
        }
        return {label: each for label, each in starters.items() if each["when"]["type"] in self.words.moments}

    def wind_up(self) -> Step:
        steps = [self.attack() | {"amount": "12", "source": self.subject}] * ("improvise" in self.words.steps)
        return {"name": "Wind-up", "shown": True, "when": {"type": "turn", "who": self.subject}, "steps": steps}

    def attack(self) -> Step:
        return {"do": "improvise", "targets": [HEROES], "amount": "5"}

    def group(self, trigger: Step, path: str) -> Group:
        """A trigger as one entry of a list."""
        items, title = tuple(self.items(trigger, path)), trigger.get("name") or "Trigger"
        return Group(path, title, items, sentence=self.sentence(trigger), removable=True, movable=True, folded=True)

    def sentence(self, trigger: Step) -> str:
        when = word_when(self.words, parse(trigger.get("when", {}), When))
        return sentence_of(when, word_steps(self.words, trigger.get("steps", ())))

    def items(self, trigger: Step, path: str, depth: int = 1) -> Iterator[Item]:
        when, steps, listed = trigger.get("when", {}), trigger.get("steps", ()), join(path, "steps")
        yield from self.filled([Field("name", "Name", "text", "")], trigger, path)
        yield Group(join(path, "when"), "When", tuple(self.filled(self.when_fields(when), when, join(path, "when"))))
        help = "They are told its name and when it comes, but not what it does."
        yield from self.filled([Field("shown", "Players see it coming", "flag", False, help=help)], trigger, path)
        full = why_full(steps, limits.TRIGGER_STEPS)
        edits = (
            Edit(label, "append", listed, step, reason=full or self.why_not(step))
            for label, step in self.new_steps(depth).items()
            if step["do"] in self.words.steps
        )
        groups = (self.step_group(step, join(listed, place), depth) for place, step in enumerate(steps))
        yield Group(listed, "Then", (*groups, Edits("Add a step", tuple(edits))))

    def when_fields(self, when: Step) -> Iterator[Field]:
        moment = when.get("type", "round")
        yield Field(
            "type",
            "What sets it off",
            "one",
            "round",
            choices({id: MOMENTS[id] for id in self.words.moments}),
            reshapes=True,
        )
        if moment in ("hp", "falls", "turn"):
            yield Field("who", "Who", "one", "", tuple(each for each in self.whom if each.value != ONE_HERO))
        if moment == "hp":
            yield Field("percent", "Percent of HP, or less", "number", 50, low=1, high=100)
        elif moment == "turn":
            yield Field("every", "How often", "one", "", choices({"": "Once", "1": "After each turn"}))
        elif moment == "round":
            yield Field("number", "In round", "number", help="Leave this empty to repeat it.", low=1)
            yield Field("every", "Or every so many rounds", "number", help="1 is every round.", low=1)
        elif moment == "clock":
            yield self.clock_field()

    def clock_field(self) -> Field:
        if self.words.clocks:
            return Field("name", "Clock", "one", "", choices({name: name for name in self.words.clocks}))
        return Field("name", "Clock", "text", "", help="Its name on the board.")

    def new_steps(self, depth: int) -> dict[str, Step]:
        """By label, what each button adds."""
        words, subject = self.words, [self.subject] if self.subject else []
        sheet, clock = self.sheets[0].value if self.sheets else "", next(iter(words.clocks or ()), "")
        steps: dict[str, Step] = {
            "Say something": {"do": "announce"},
            "Attack": self.attack(),
            "Change form": {"do": "transform", "targets": subject, "sheet": sheet},
            "Bring someone in": {"do": "summon", "sheet": sheet},
        }
        if depth < limits.TRIGGER_NESTING and "turn" in words.moments:
            steps["Begin a wind-up"] = {"do": "trigger", **self.wind_up()}
        if words.pools:
            steps["Change a number"] = {
                "do": "adjust",
                "targets": subject,
                "pool": words.pools[0].value,
                "change": "-5",
            }
        if words.conditions:
            steps["Give a condition"] = {"do": "adjust", "targets": subject, "condition": words.conditions[0].value}
        steps |= {
            "Give a tag": {"do": "adjust", "targets": subject},
            "Move a clock": {"do": "clock", "name": clock, "by": 1},
            "Add a clock": {"do": "clock", "size": 4, "secret": False},
            "Add or settle an objective": {"do": "objective"},
            "Reveal": {"do": "reveal"},
            "Hide": {"do": "hide", "targets": subject},
            "Send someone away": {"do": "dismiss", "targets": [SUMMONS]},
            "Stop another trigger": {"do": "remove_trigger"},
        }
        for do, option in self.more.items():
            given = {each.name: each.value for each in option.fields if each.value and each.name != "targets"}
            steps[option.label] = {"do": do, "targets": [HEROES], **given}
        return steps | ({"End the fight": {"do": "end_fight", "result": "won"}} if "round" in words.moments else {})

    def why_not(self, step: Step) -> str:
        if "sheet" not in step or self.sheets:
            return ""
        return "Add a sheet under “Forms and summons” first." if self.subject == ME else "Your bestiary is empty."

    def step_group(self, step: Step, path: str, depth: int) -> Group:
        if step["do"] == "trigger":
            title, items = "Wind-up" if step.get("shown") else "Another trigger", self.items(step, path, depth + 1)
        else:
            title, *fields = self.questions(step)
            items = self.filled(fields, step, path)
        sentence = capitalised(word_steps(self.words, [step])[0])
        return Group(path, title, tuple(items), sentence=sentence, removable=True, movable=True, folded=True)

    def questions(self, step: Step) -> tuple[Any, ...]:
        """A title, and then the fields. A step that came through the API may have none."""
        whom, sheet = Field("targets", "Whom", "many", (), self.whom), Field("sheet", "Sheet", "one", "", self.sheets)
        match step["do"]:
            case "announce":
                return "Say", Field("words", "What everyone reads", "prose", "")
            case "improvise":
                return "Attack", *self.attack_fields(whom)
            case "transform":
                healed = Field("healed", "Back to full HP", "flag", False, help="Otherwise it keeps its wounds.")
                return "Change form", whom, replace(sheet, label="Into"), healed
            case "summon":
                return (
                    "Bring in",
                    replace(sheet, label="Who"),
                    Field("count", "How many", "number", 1, low=1, high=limits.COMBATANTS),
                    Field("side", "Side", "text", "", help="Leave it empty for the enemy's side."),
                    Field("hidden", "Hidden from the players", "flag", False),
                )
            case "adjust":
                return self.adjust_questions(step, whom)
            case "clock":
                return self.clock_questions(step)
            case "objective":
                statuses = choices({"open": "Added", "done": "Met", "failed": "Failed", "removed": "Dropped"})
                return (
                    "Objective",
                    Field("objective", "Objective", "text", ""),
                    Field("status", "It is", "one", "open", statuses),
                )
            case "end_fight":
                results = choices({"won": "The heroes win", "lost": "The heroes lose", "": "Neither"})
                return "End the fight", Field("result", "Result", "one", "", results)
            case "remove_trigger":
                return "Stop a trigger", Field("trigger", "Its name", "text", "")
            case "reveal" | "hide" | "dismiss" as do:
                return "Send away" if do == "dismiss" else do.capitalize(), whom
        if option := self.more.get(step["do"]):
            return option.label, whom, *(each.holding(None) for each in option.fields if each.name != "targets")
        return (capitalised(step["do"].replace("_", " ")),)

    def attack_fields(self, whom: Field) -> Iterator[Field]:
        yield Field("name", "Its name", "text", "")
        yield replace(whom, label="At")
        yield DAMAGE.holding("")
        if self.words.elements:
            yield Field("element", "Element", "one", "", (NONE, *self.words.elements))
        if self.words.conditions:
            yield Field("condition", "Condition", "one", "", (NONE, *self.words.conditions))
            yield Field("dodge", "Can be Dodged", "flag", True)
        yield Field("source", "Who makes it", "one", "", (HAZARD, *self.singles))

    def adjust_questions(self, step: Step, whom: Field) -> tuple[Any, ...]:
        if step.get("condition"):
            return "Condition", whom, Field("condition", "Condition", "one", "", self.words.conditions), TURNS
        numbers = {"by": "Change by", "value": "New value", "maximum": "New maximum", "hp": "New HP"}
        given = [Field(name, label, "number") for name, label in numbers.items() if name in step]
        if given or step.get("pool"):
            return (
                "Change a number",
                whom,
                Field("pool", "What", "one", "hp", self.words.pools),
                *(given or [CHANGE.holding("")]),
            )
        return "Tag", whom, Field("tag", "Tag", "text", ""), replace(TURNS, help="Empty, it stays. 0 takes it off.")

    def clock_questions(self, step: Step) -> tuple[Any, ...]:
        if "size" not in step and "secret" not in step:
            return "Move a clock", self.clock_field(), CLOCK_BY
        return (
            "Add a clock",
            Field("name", "Clock's name", "text", ""),
            CLOCK_PARTS,
            PER_ROUND,
            SECRET_CLOCK.holding(False),
        )
