"""The pages beside the builder that help with a style."""

from django.urls import reverse

from characters.builder.form import FINISH
from characters.models import Book, EditableSheet, Enemy
from rules.forms import Page
from rules.workshop import has_workshop

IDEAS, TRY = {"ideas": "Start a feature from an idea"}, {"try": "Try it on a dummy"}


def tools_on(draft: EditableSheet, page: Page) -> dict[str, str]:
    """Each one's label, by the first word of its route's name."""
    if not isinstance(draft, Book | Enemy) or not has_workshop(draft.game):
        return {}
    return IDEAS | TRY if "style" in page.paths else TRY if page is FINISH or "commands" in page.paths else {}


def tool_url(draft: EditableSheet, tool: str, way_back: str = "") -> str:
    return reverse(f"{tool}_{draft.kind}", args=[draft.id], query={"next": way_back} if way_back else None)
