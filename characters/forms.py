"""The pages' fixed forms. The services check what is typed, so that the API is refused in the same words."""

from typing import Any

from django import forms

from characters import precedents
from core.site import current_site
from rules.registry import offered_games

COMMENT = "comment:"


class StartForm(forms.Form):
    name = forms.CharField(required=False)
    example = forms.CharField(required=False, strip=False)


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste it",
        help_text="Open your post for editing and copy everything, tags included.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "data-draft": "#paste"}),
    )
    file = forms.FileField(label="Or choose a file", help_text="Up to 1 MB.", required=False, allow_empty_file=True)
    ruleset = forms.CharField(label="Game", help_text="A Turnpost file names its own.", required=False)

    def __init__(self, *args: Any, ruleset: str | None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.auto_id, self.initial = True, {"ruleset": ruleset or current_site().default_ruleset}
        self.fields["ruleset"].widget = forms.Select(choices=[(game.id, game.name) for game in offered_games()])

    def clean_ruleset(self) -> str:
        return str(self.cleaned_data["ruleset"] or self.initial["ruleset"])


class SubmitForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    version = forms.IntegerField(required=False)


class VerdictForm(forms.Form):
    """The page also has a box for each of the book's entries, named `comment:` and the entry's path."""

    text = forms.CharField(required=False, strip=False)
    verdict = forms.CharField(required=False)
    waive = forms.BooleanField(required=False)

    @property
    def comments(self) -> dict[str, str]:
        """By the entry's path, with "" for the whole book."""
        typed = {name.removeprefix(COMMENT): str(text) for name, text in self.data.items() if name.startswith(COMMENT)}
        return typed | {"": self.data.get("text", "")}


class PrecedentForm(forms.Form):
    title = forms.CharField(required=False, strip=False, widget=forms.TextInput({"required": True}))
    text = forms.CharField(label="Ruling", required=False, strip=False, widget=forms.Textarea({"rows": 3}))
    family = forms.CharField(label="Game", required=False)

    def __init__(self, *args: Any, draft_key: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.auto_id = True
        self.fields["family"].widget = forms.Select(choices=[("", "Every game"), *precedents.families().items()])
        for name in ("title", "text"):
            self.fields[name].widget.attrs["data-draft"] = f"{draft_key}-{name}"
