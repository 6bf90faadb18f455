"""Checks a style against the rulebook. What is plainly broken is an error; the rest is for the moderator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.command.editions import Edition
from rules.command.style_language import Feature, FeatureKind, Resource, Rule, Style
from rules.command.styles import balance, grammar, labels
from rules.command.styles.faults import faults_in, is_reserved
from rules.command.styles.grammar import Home
from rules.command.styles.phrases import OWNER, Phrases
from rules.limits import STYLE_RULES
from rules.problems import Problem, Severity

ONE_ONLY = ("property", "resource", "generator", "positive", "negative")


def problem(severity: Severity, path: str, message: str) -> Problem:
    return Problem(severity, path, message, "styles")


def check_style(style: Style, edition: Edition, points: int, path: str) -> list[Problem]:
    count = sum(len(feature.rules) for feature in style.features)
    if count > STYLE_RULES:
        message = f"A style holds at most {STYLE_RULES} rules, and this has {count}. Remove {count - STYLE_RULES}."
        return [problem("error", f"{path}.features", message)]
    found: list[Problem] = []
    if points and not style.features:
        message = f"The style has no features, so it does nothing in a fight. It has {points} points to spend."
        found.append(problem("hint", f"{path}.features", message))
    if style.features and not style.name.strip():
        found.append(problem("hint", f"{path}.name", "Give the style a name."))
    if (spent := len(style.features)) > points:
        message = f"The style has {spent} features and {points} points. Remove a feature, or refine the style."
        found.append(problem("error", f"{path}.features", message))
    for index, feature in enumerate(style.features):
        here = f"{path}.features.{index}"
        if reason := why_not_add(feature.kind, style.features[:index], edition):
            found.append(problem("error", f"{here}.kind", f"{reason} Choose another kind, or remove this feature."))
        found.extend(feature_problems(feature, style, edition, here))
    found.extend(repeats(style, edition, path))
    return found


def check_stylish(rules: Sequence[Rule], style: Style, path: str, edition: Edition) -> list[Problem]:
    """`path` is that of the Stylish property."""
    path = f"{path}.rules"
    found: list[Problem] = []
    for index, rule in enumerate(rules):
        here = f"{path}.{index}"
        found.extend(rule_problems(rule, style, "stylish", edition, here))
        if rule.do == "add_property":
            message = "Stylish adds a property here, which usually takes a style point. Keep it if a moderator agrees."
            found.append(problem("judgement", f"{here}.do", message))
    gains = [rule for rule in rules if not balance.is_drawback(rule, edition)]
    if len({balance.purpose(rule) for rule in gains}) > 1 or any(balance.stack(*two) for two in combinations(gains, 2)):
        message = "Stylish buys one extra effect, and these rules give more. Keep one, or let a moderator weigh them."
        found.append(problem("judgement", path, message))
    if not rules and not any(grammar.is_for_stylish(rule) for feature in style.features for rule in feature.rules):
        message = "Stylish does nothing by itself yet. Add a rule here, or one to the style for Stylish commands."
        found.append(problem("hint", path, message))
    return found


def why_not_add(kind: FeatureKind, earlier: Sequence[Feature], edition: Edition) -> str:
    if kind == "property" and not edition.styles_add_properties:
        return f"In {edition.name} a style cannot add a property to commands."
    if kind in ONE_ONLY and any(feature.kind == kind for feature in earlier):
        return f"Only one point can go on “{labels.KINDS[kind]}”."
    return ""


def feature_problems(feature: Feature, style: Style, edition: Edition, path: str) -> Iterator[Problem]:
    if feature.kind == "resource":
        yield from resource_problems(feature.resource, style, f"{path}.resource")
    elif not feature.rules:
        yield problem("hint", f"{path}.rules", "This feature does nothing yet. Add a rule, or a reminder.")
    if feature.is_condition and (message := condition_name_fault(feature, style, edition)):
        yield problem("error", f"{path}.name", message)
    for index, rule in enumerate(feature.rules):
        here = f"{path}.rules.{index}"
        yield from rule_problems(rule, style, grammar.home_of(feature), edition, here)
        yield from fit_problems(rule, feature, edition, here)
    yield from bundle_problems(feature, edition, path)


def condition_name_fault(feature: Feature, style: Style, edition: Edition) -> str:
    name = feature.name.strip().casefold()
    if not name:
        return "Name the condition, so that a command can apply it."
    own = Counter(each.name.strip().casefold() for each in style.features if each.is_condition)
    if edition.term_id(name) in edition.elements:
        return f"{feature.name} is an element. Choose a different name." if feature.known_as else ""
    if is_reserved(name, edition) or own[name] > 1 or feature.known_as:
        return f"Another condition is already called {feature.name}. Choose a different name."
    return ""


def resource_problems(resource: Resource, style: Style, path: str) -> Iterator[Problem]:
    if not resource.name.strip():
        yield problem("error", f"{path}.name", "Name the resource, so that the board can show it.")
    if len(resource.labels) == 1:
        yield problem("error", f"{path}.labels", "One named value cannot change. Add a second, or remove it.")
    elif resource.top < 1:
        yield problem("error", f"{path}.maximum", "A resource needs a maximum of at least 1.")
    for index, label in enumerate(resource.labels):
        if not label.strip() or label in resource.labels[:index]:
            yield problem("error", f"{path}.labels.{index}", "Give this value a name of its own, or remove it.")
    if resource.start > resource.top:
        yield problem("error", f"{path}.start", f"It cannot start above its maximum. Use {resource.top} or less.")
    rules = [rule for feature in style.features for rule in feature.rules]
    if resource.start == 0 and not any(rule.do in ("gain", "set", "choose") for rule in rules):
        yield problem("hint", path, "It starts at 0 and no feature raises it. Add a rule that gains it.")
    if not any(map(grammar.reads_resource, rules)):
        yield problem("hint", path, "No feature uses it. Add a rule that spends it, here or on a Stylish command.")


def rule_problems(rule: Rule, style: Style, home: Home, edition: Edition, path: str) -> Iterator[Problem]:
    faults = list(faults_in(rule, style, home, edition))
    for field, message in faults:
        yield problem("error", f"{path}.{field}", message)
    if faults:
        return
    if balance.helps_an_enemy(rule, style, home, edition):
        other = Phrases(rule, style, edition, OWNER).other if rule.to == "other" else "this"
        message = f"Here {other} can be an enemy, whom the rule would help. Change who gets it, or add an if."
        yield problem("judgement", f"{path}.to", message)
    if rule.do in ("gain_ip", "discount") and rule.limit == "none" and rule.pay == "nothing" and rule.when != "falls":
        yield problem("judgement", f"{path}.limit", "IP could never run out. Add a limit, or let a moderator weigh it.")
    if grammar.has_turns(rule) and (rule.turns or 0) > balance.LINGERING:
        message = (
            f"Even a Lingering condition lasts {balance.LINGERING} turns. Shorten it, or let a moderator weigh it."
        )
        yield problem("judgement", f"{path}.turns", message)
    if home != "condition" and balance.is_drawback(rule, edition):
        if rule.do in ("damage", "apply"):
            yield problem("hint", f"{path}.to", "This harms your own side. If that is not meant, change who gets it.")
    elif rule.do in grammar.POTENT:
        yield from size_problems(rule, style, home == "stylish" or grammar.is_for_stylish(rule), edition, path)
    elif (
        rule.do in balance.UNSIZED
        and rule.when not in grammar.HAPPENINGS
        and not rule.ifs
        and rule.pay == "nothing"
        and rule.limit != "fight"
    ):
        message = "This is free and asks nothing. Add an if or a cost, or let a moderator weigh it."
        yield problem("judgement", f"{path}.do", message)
    if rule.do == "choose" and rule.limit == "none":
        message = "This can change between one action and the next. Limit it, or let a moderator weigh it."
        yield problem("judgement", f"{path}.limit", message)
    if rule.do == "remind":
        message = f"A reminder is carried out by hand, so a moderator weighs its words: “{rule.text}”"
        yield problem("judgement", f"{path}.text", message)


def size_problems(rule: Rule, style: Style, stylish: bool, edition: Edition, path: str) -> Iterator[Problem]:
    peak, allowed = balance.peak(rule, style), balance.allowance(rule, stylish)
    here = f"{path}.{'amount' if rule.scale == 'fixed' else 'cap'}"
    if peak is None:
        yield problem("judgement", here, f"This has no upper bound. Cap it at {allowed}, or let a moderator weigh it.")
    elif stylish and peak > balance.WHEN_PAID:
        message = f"This reaches {peak}, and Stylish never gives more than {balance.WHEN_PAID}. Bring it to {allowed}."
        yield problem("error", here, message)
    elif rule.do == "bonus" and peak > edition.modifier_cap:
        message = f"This reaches +{peak}, and all bonuses together stop at +{edition.modifier_cap}. Lower it."
        yield problem("error", here, message)
    elif peak > allowed:
        usual = "the Rule of Two suggests 2" if allowed == balance.RULE_OF_TWO else f"such a rule stops at {allowed}"
        yield problem("judgement", here, f"This reaches {peak}, where {usual}. Lower it, or let a moderator weigh it.")


def fit_problems(rule: Rule, feature: Feature, edition: Edition, path: str) -> Iterator[Problem]:
    """Whether the feature's point buys this rule."""
    kinds = balance.kinds_for(rule, edition)
    if rule.do == "add_property":
        if feature.kind != "property":
            message = f"Only an “{labels.KINDS['property']}” feature can do this. Move the rule to one."
            yield problem("error", f"{path}.do", message)
        elif not rule.ifs and rule.pay == "nothing":
            yield problem(
                "error", f"{path}.ifs", "A style adds a property only on some condition. Add an if or a cost."
            )
        return
    spends = feature.kind == "resource" and grammar.reads_resource(rule)
    needs_no_point = (
        rule.do in ("remind", "learn") or (rule.do == "enter" and rule.once) or balance.is_drawback(rule, edition)
    )
    if feature.kind in kinds or feature.is_condition or spends or needs_no_point:
        return
    if rule.do in grammar.RESOURCE_EFFECTS:
        message = "This is one more source of the resource. Give it its own point, or let a moderator weigh it."
        yield problem("judgement", f"{path}.do", message)
    else:
        remedy = "Make it spend or test the resource" if feature.kind == "resource" else "Change the feature's kind"
        message = f"This rule belongs under “{labels.KINDS[kinds[0]]}”, not “{labels.KINDS[feature.kind]}”."
        yield problem("error", f"{path}.do", f"{message} {remedy}, or move the rule.")


def bundle_problems(feature: Feature, edition: Edition, path: str) -> Iterator[Problem]:
    gains = [rule for rule in feature.rules if feature.is_condition or not balance.is_drawback(rule, edition)]
    sources = [rule for rule in gains if rule.do in grammar.RESOURCE_EFFECTS]
    effects = {balance.purpose(rule) for rule in gains if rule.do not in (*grammar.RESOURCE_EFFECTS, "learn", "enter")}
    if len(effects) > 1 or len(sources) > 1:
        what = "has several effects" if len(effects) > 1 else "raises the resource in several ways"
        message = f"This one point {what}. Split it into features, or let a moderator weigh it."
        yield problem("judgement", f"{path}.rules", message)


def repeats(style: Style, edition: Edition, path: str) -> Iterator[Problem]:
    placed = [
        (feature, rule, f"{path}.features.{place}.rules.{index}")
        for place, feature in enumerate(style.features)
        for index, rule in enumerate(feature.rules)
        if feature.is_condition or not balance.is_drawback(rule, edition)
    ]
    for position, (feature, rule, here) in enumerate(placed):
        twins = [
            other
            for home, other, _ in placed[:position]
            if (home is feature or not (home.is_condition or feature.is_condition))
            and other.pay == rule.pay
            and balance.stack(other, rule)
        ]
        if any(set(other.ifs) == set(rule.ifs) for other in twins):
            yield problem(
                "error", here, "An earlier rule has this same effect, and it cannot be bought twice. Change one."
            )
        elif twins:
            message = (
                "This can add up with an earlier rule of the same effect. Change one, or let a moderator weigh it."
            )
            yield problem("judgement", here, message)
