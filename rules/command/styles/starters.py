"""What the builder's Add buttons add: rules that already run, to be changed from menus."""

from rules.command import style_language as lang
from rules.command.style_language import Feature, FeatureKind, Resource, Rule

HURT = lang.OutcomeIs(outcome="damaged")
COMMAND = lang.ActionIs(actions=("command",))

RULES = {
    "More damage": Rule(ifs=(lang.ActionIs(),)),
    "Strike back": Rule(when="attacked", ifs=(HURT,), do="damage", to="other"),
    "Heal": Rule(when="turn_end", ifs=(lang.HpIs(),), do="heal"),
    "A bonus to a roll": Rule(roll="guard"),
    "Take less damage": Rule(when="incoming", ifs=(COMMAND,), do="penalty", roll="taken"),
    "Take more damage": Rule(when="incoming", roll="taken"),
    "Shield": Rule(when="acted", ifs=(lang.ActionIs(actions=("charge",)),), do="shield"),
    "Give a condition": Rule(
        when="attacked", ifs=(lang.OutcomeIs(outcome="dodged"),), do="apply", condition="slow", to="other"
    ),
    "Add a property": Rule(ifs=(COMMAND, lang.HpIs()), limit="turn", offered=True, do="add_property"),
    "Gain the resource": Rule(when="acted", ifs=(lang.ActionIs(),), do="gain", amount=1),
    "Gain it when hurt": Rule(when="attacked", ifs=(HURT,), do="gain", amount=1),
    "Spend the resource": Rule(ifs=(lang.PropertyIs(),), pay="resource", cost_up_to=3, offered=True, scale="spent"),
    "Change stance": Rule(when="button", limit="turn", do="choose"),
    "A reminder": Rule(when="button", do="remind"),
}
STYLISH_RULES = {
    "More damage": Rule(),
    "More healing": Rule(roll="healing"),
    "More against the afflicted": Rule(ifs=(lang.HasCondition(who="other"),), amount=3),
    "Spend the resource": Rule(pay="resource", cost_up_to=3, offered=True, scale="spent"),
    "Something as it lands": Rule(when="hit", ifs=(HURT,), do="heal"),
    "A reminder": Rule(when="acted", do="remind"),
}
FIRST_RULES: dict[FeatureKind, tuple[str, ...]] = {
    "damage": ("More damage",),
    "heal": ("Heal",),
    "support": ("A bonus to a roll",),
    "hinder": ("Give a condition",),
    "property": ("Add a property",),
    "resource": ("Gain the resource", "Spend the resource"),
    "generator": ("Gain it when hurt",),
    "positive": ("More damage",),
    "negative": ("Take more damage",),
}
STANCES = Feature(
    "resource",
    rules=(RULES["Change stance"], Rule(ifs=(lang.ActionIs(), lang.ResourceIs(compare="exactly", number=1)))),
    resource=Resource(name="Stance", labels=("Calm", "Storm")),
)
FIRST_NAMES = {"positive": "Emboldened", "negative": "Exposed"}


def new_feature(kind: FeatureKind) -> Feature:
    rules = tuple(RULES[name] for name in FIRST_RULES[kind])
    return Feature(kind, FIRST_NAMES.get(kind, ""), rules, Resource(name="Momentum" if kind == "resource" else ""))
