"""The builder's page for a style, and its part for a Stylish property."""

from collections.abc import Iterator, Mapping, Sequence

from rules.command.editions import Edition
from rules.command.style_language import FEW, Feature, Resource, Rule, Style
from rules.command.styles import balance, grammar, labels, starters
from rules.command.styles.checks import why_not_add
from rules.command.styles.examples import EXAMPLES, Example
from rules.command.styles.outline import title_of
from rules.command.styles.rule_form import Fields, rule_group
from rules.command.styles.wording import word_feature, word_rule
from rules.fields import Field
from rules.forms import Edit, Edits, Group, Item
from rules.limits import STYLE_RULES

STYLE_HELP = "A style is what makes this character fight like nobody else. You can leave it for later."
BEARER_HELP = (
    "These rules travel with whoever has the condition, so “me” in their menus is the bearer. "
    "Apply it with an Empowering or Hindering command."
)


def style_form(style: Style, edition: Edition, points: int, path: str) -> list[Item]:
    fields = Fields(style, path)
    features = (
        feature_group(feature, style, edition, f"{path}.features.{index}")
        for index, feature in enumerate(style.features)
    )
    spending = Group(
        f"{path}.features",
        "Features",
        (*features, more_features(style, edition, points, path)),
        help="Each feature costs one point. Its rules run by themselves in a fight.",
        badge=f"{len(style.features)} of {points} points",
    )
    own: list[Item] = [
        fields.make("name", "Style name", "text", help=STYLE_HELP),
        fields.make("flavour", "How it looks and feels", "prose"),
        spending,
    ]
    label = "Swap for a ready-made style" if style.features else "Start from a ready-made style"
    ready_made = Edits(label, tuple(starting_point(example, points, path) for example in EXAMPLES))
    return [*own, ready_made] if style.features else [ready_made, *own]


def stylish_form(rules: Sequence[Rule], style: Style, path: str, edition: Edition) -> list[Item]:
    """`path` is that of the Stylish property."""
    path = f"{path}.rules"
    groups = (
        rule_group(rule, style, "stylish", edition, f"{path}.{index}", len(rules) > 1)
        for index, rule in enumerate(rules)
    )
    return [*groups, more_rules(starters.STYLISH_RULES, style, edition, "stylish", len(rules), path)]


def starting_point(example: Example, points: int, path: str) -> Edit:
    needs = f" It takes {example.points} points, and you have {points}." if example.points > points else ""
    return Edit(example.style.name, "put", path, example.style, hint=example.summary + needs)


def more_features(style: Style, edition: Edition, points: int, path: str) -> Edits:
    spent = "Every point is spent." if len(style.features) >= min(points, FEW) else ""
    edits = []
    for kind, label in labels.KINDS.items():
        early = "Add a resource first." if kind == "generator" and style.resource is None else ""
        reason = spent or why_not_add(kind, style.features, edition) or early
        edits.append(
            Edit(label, "append", f"{path}.features", starters.new_feature(kind), labels.PURPOSES[kind], reason)
        )
        if kind == "resource":
            hint = "A resource with named values, which you switch between."
            edits.append(Edit("Stances", "append", f"{path}.features", starters.STANCES, hint, reason))
    return Edits("Add a feature" + " (no points left)" * bool(spent), tuple(edits))


def more_rules(
    offered: Mapping[str, Rule], style: Style, edition: Edition, home: grammar.Home, count: int, path: str
) -> Edits:
    reason = f"There can be at most {STYLE_RULES} rules." if count >= STYLE_RULES else ""
    edits = (
        Edit(label, "append", path, rule, word_rule(rule, style, edition, home), reason)
        for label, rule in offered.items()
        if style.resource or not (grammar.reads_resource(rule) or rule.do in grammar.RESOURCE_EFFECTS)
    )
    return Edits("Add a rule", tuple(edits))


def suits(rule: Rule, feature: Feature, edition: Edition) -> bool:
    if feature.is_condition:
        return rule.do != "add_property" and rule.do not in grammar.RESOURCE_EFFECTS
    spends = feature.kind == "resource" and rule.pay == "resource"
    return spends or rule.do == "remind" or feature.kind in balance.kinds_for(rule, edition)


def feature_group(feature: Feature, style: Style, edition: Edition, path: str) -> Group:
    fields = Fields(feature, path)
    name_label = "The condition's name" if feature.is_condition else "The feature's name (optional)"
    name = fields.make("name", name_label, "text", reshapes=feature.is_condition)
    title, kind = title_of(feature), labels.KINDS[feature.kind]
    rules = (
        rule_group(rule, style, grammar.home_of(feature), edition, f"{path}.rules.{index}", len(feature.rules) > 1)
        for index, rule in enumerate(feature.rules)
    )
    count = sum(len(each.rules) for each in style.features)
    suitable = {label: rule for label, rule in starters.RULES.items() if suits(rule, feature, edition)}
    items = (
        *(resource_items(feature.resource, f"{path}.resource") if feature.kind == "resource" else ()),
        *((name,) if feature.name or feature.kind != "resource" else ()),
        fields.menu("kind", "Kind", labels.KINDS, reshapes=True),
        *rules,
        more_rules(suitable, style, edition, grammar.home_of(feature), count, f"{path}.rules"),
    )
    return Group(
        path,
        title,
        items,
        help=BEARER_HELP if feature.is_condition else "",
        badge="" if title == kind else "Condition" if feature.is_condition else kind,
        sentence=word_feature(feature, style, edition),
        removable=True,
        movable=True,
        folded=True,
    )


def resource_items(resource: Resource, path: str) -> Iterator[Item]:
    fields = Fields(resource, path)
    yield fields.make("name", "The resource's name", "text")
    if not resource.labels:
        yield fields.make("singular", "One of them is called (optional)", "text")
        yield fields.number("maximum", "Maximum")
    for index, label in enumerate(resource.labels):
        here = f"{path}.labels.{index}"
        yield Group(here, f"Value {index + 1}", (Field(here, "Name", "text", label, reshapes=True),), removable=True)
    yield fields.level("start", "Starts each fight at", resource)
    yield fields.make("wraps", "Past the last value it comes round to the first", "flag")
    if resource.labels:
        reason = f"A resource has at most {FEW} named values." if len(resource.labels) >= FEW else ""
        edit = Edit("Add a value", "append", f"{path}.labels", f"Stance {len(resource.labels) + 1}", reason=reason)
    else:
        edit = Edit("Name its values", "put", f"{path}.labels", ("Stance 1", "Stance 2"), "For stances and forms.")
    yield Edits("Named values", (edit,))
