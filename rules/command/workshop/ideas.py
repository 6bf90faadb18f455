"""The common ideas, as offers to one sheet."""

from rules.command.books.book import Book
from rules.command.books.totals import style_points
from rules.command.editions import Edition
from rules.command.fighter import Npc
from rules.command.style_language import FEW, Feature, Style
from rules.command.styles import grammar, labels
from rules.command.styles.checks import why_not_add
from rules.command.styles.wording import word_feature
from rules.command.workshop.common_ideas import IDEAS
from rules.forms import Edit
from rules.limits import STYLE_RULES
from rules.names import fold
from rules.workshop import Idea


def ideas_for(sheet: Book | Npc, edition: Edition) -> list[Idea]:
    style = sheet.style or Style()
    points = min(style_points(sheet), FEW) if isinstance(sheet, Book) else FEW
    offers = []
    for topic, ideas in IDEAS.items():
        for label, keywords, feature in ideas:
            # Its own resource, if it has one, is the one that its sentences name.
            sentence = word_feature(feature, Style(features=(feature, *style.features)), edition)
            reason = why_not(feature, style, points, edition)
            edit = Edit(label, "append", "style.features", feature, sentence, reason, labels.KINDS[feature.kind])
            offers.append(Idea(fold(label), topic, edit, keywords))
    return offers


def why_not(feature: Feature, style: Style, points: int, edition: Edition) -> str:
    if len(style.features) >= points:
        return "Every point is spent. Remove a feature to make room."
    if len(feature.rules) + sum(len(each.rules) for each in style.features) > STYLE_RULES:
        return f"There can be at most {STYLE_RULES} rules."
    uses_resource = any(grammar.reads_resource(rule) or rule.do in grammar.RESOURCE_EFFECTS for rule in feature.rules)
    if uses_resource and feature.kind != "resource" and style.resource is None:
        return "Add a resource first."
    return why_not_add(feature.kind, style.features, edition)
