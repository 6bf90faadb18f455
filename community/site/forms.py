"""The forms for the site's settings and for one's name."""

from typing import Any

from django import forms
from msgspec import structs

from accounts.models import Markup
from community.site.settings import LONGEST_NAME
from core.markup.flavours import Flavour
from core.site import Site
from rules.common.options import SETTINGS
from rules.fields import Field
from rules.limits import DESCRIPTION_LENGTH, NOTE_LENGTH
from rules.registry import game_of, offered_games

SIGNUPS = {"invited": "By invitation", "approved": "By approval", "open": "Open to anyone"}


def as_form_field(field: Field) -> forms.Field:
    if field.kind == "flag":
        return forms.BooleanField(label=field.label, required=False)
    if field.kind == "number":
        return forms.IntegerField(label=field.label, min_value=field.low, max_value=field.high)
    return forms.ChoiceField(label=field.label, choices=[(each.value, each.label) for each in field.choices])


class SiteForm(forms.Form):
    name = forms.CharField(label="The site's name", max_length=LONGEST_NAME)
    logo = forms.FileField(
        required=False,
        help_text="A square picture works best: PNG, JPEG, WebP or GIF.",
        widget=forms.FileInput({"accept": "image/*"}),
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)
    accent = forms.CharField(
        label="Accent colour",
        required=False,
        help_text="For links and buttons, such as #b03060. The site makes it lighter or darker so that it can be read.",
        widget=forms.TextInput({"list": "accents", "autocomplete": "off"}),
    )
    welcome = forms.CharField(
        label="Welcome text",
        required=False,
        max_length=DESCRIPTION_LENGTH,
        help_text="Visitors read it on the front page. Write it in the markup that is chosen below.",
        widget=forms.Textarea({"rows": 5, "dir": "auto", "data-draft": "/site/"}),
    )
    forum_url = forms.CharField(
        label="Link to your forum", required=False, max_length=NOTE_LENGTH, widget=forms.TextInput({"inputmode": "url"})
    )
    signup = forms.ChoiceField(
        label="Sign-up",
        choices=SIGNUPS,
        help_text="An invitation always lets someone in at once. An encounter's invite link counts as one.",
    )
    ruleset = forms.ChoiceField(label="Rules for new encounters and characters")
    markup = forms.ChoiceField(label="People write prose in", choices=Markup.choices)
    flavour = forms.ChoiceField(label="People copy posts for", choices=Flavour.choices)

    def __init__(self, data: Any = None, files: Any = None, *, site: Site) -> None:
        initial = (
            structs.asdict(site) | structs.asdict(site.encounter) | {"ruleset": site.default_ruleset, "logo": None}
        )
        super().__init__(data, files, initial=initial)
        games = (*offered_games(), game_of(site.default_ruleset))
        self.fields["ruleset"].choices = {game.id: game.name for game in games}  # type: ignore[attr-defined]
        self.fields |= {name: as_form_field(field) for name, field in SETTINGS.items()}
        if not site.logo:
            del self.fields["remove_logo"]
        # Only what was changed on this page is saved, so a tab left open cannot undo another moderator's change.
        for name, field in self.fields.items():
            field.show_hidden_initial = "logo" not in name

    def sections(self) -> dict[str, list[forms.BoundField]]:
        names = {
            "Name and look": ("name", "logo", "remove_logo", "accent", "welcome", "forum_url"),
            "Who can join": ("signup",),
            "What people start with": ("ruleset", "markup", "flavour"),
            "Settings for new encounters": tuple(SETTINGS),
        }
        return {title: [self[name] for name in each if name in self.fields] for title, each in names.items()}

    def changes(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data if "logo" not in name}
        encounter = {name: changed.pop(name) for name in SETTINGS if name in changed}
        return changed | {"encounter": encounter}


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name", help_text="You sign in with it, and it shows on all your posts, old and new."
    )
