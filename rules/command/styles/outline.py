"""A style set out for reading."""

from rules.command.editions import Edition
from rules.command.style_language import Feature, Style
from rules.command.styles.labels import KINDS
from rules.command.styles.wording import word_feature
from rules.common.lines import plural
from rules.outline import Entry


def title_of(feature: Feature) -> str:
    return feature.name or (feature.kind == "resource" and feature.resource.name) or KINDS[feature.kind]


def tags_of(feature: Feature) -> tuple[str, ...]:
    return () if title_of(feature) == KINDS[feature.kind] else (KINDS[feature.kind],)


def style_entries(style: Style, edition: Edition, path: str) -> tuple[Entry, ...]:
    """The style itself and then each feature. A blank style has no entries."""
    if style == Style():
        return ()
    tags = (plural(len(style.features), "point"),)
    features = (
        Entry(f"{path}.features.{index}", title_of(each), tags_of(each), effect=word_feature(each, style, edition))
        for index, each in enumerate(style.features)
    )
    return (Entry(path, style.name or "Command Style", tags, style.flavour, rule="styles"), *features)
