"""The form that imports many books. The service judges what is sent."""

from typing import Any

from django import forms

from community.claims.imports import MEGABYTES, MOST_BOOKS, MOST_FILES
from core.site import current_site
from rules.registry import offered_games


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class BulkImportForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        help_text=f"Up to {MOST_FILES} files, {MEGABYTES} MB and {MOST_BOOKS} books at a time.",
        required=False,
        widget=ManyFilesInput,
    )
    text = forms.CharField(
        label="Or paste them",
        help_text="One after another, with their tags. One paste or file holds ten forum books at most.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "data-draft": "#paste"}),
    )
    ruleset = forms.CharField(label="Game", help_text="A Turnpost file names its own.", required=False)
    approve = forms.BooleanField(label="Approve at once each book that breaks no rule", required=False, initial=True)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = {"ruleset": current_site().default_ruleset}
        self.fields["ruleset"].widget = forms.Select(choices=[(game.id, game.name) for game in offered_games()])
