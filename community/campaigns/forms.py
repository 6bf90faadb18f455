"""The forms of a campaign's pages. The services judge what is typed."""

from typing import Any

from django import forms

from combat.access import Seat
from combat.services.sequels import next_title, what_can_be_carried
from rules.registry import offered_games

LABELS = {"hp": "HP", "ip": "IP", "cooldown": "Cooldowns"}
# The rulebook gives full IP at the start of each thread.
USUALLY_CARRIED = ["hp", "cooldown"]


class ContinueForm(forms.Form):
    title = forms.CharField(required=False, widget=forms.TextInput({"required": True}))
    carry = forms.MultipleChoiceField(
        label="Carry over",
        help_text="What you do not tick starts afresh.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    ruleset = forms.CharField(label="Rules", required=False)
    archive = forms.BooleanField(required=False)

    def __init__(self, *args: Any, seat: Seat, **options: Any) -> None:
        super().__init__(*args, **options)
        encounter, game = seat.encounter, seat.encounter.game
        self.initial = {"title": next_title(encounter.title), "carry": USUALLY_CARRIED, "ruleset": game.id}
        carry = self.fields["carry"]
        assert isinstance(carry, forms.MultipleChoiceField)
        carry.choices = carried = [(name, LABELS[name]) for name in what_can_be_carried(seat)]
        editions = {each.id: each.name for each in (game, *offered_games()) if each.family == game.family}
        self.fields["ruleset"].widget = forms.Select(choices=editions.items())
        self.fields["archive"].label = f"Archive {encounter.title}, which is finished"
        for name, wanted in (("carry", carried), ("ruleset", len(editions) > 1), ("archive", not encounter.archived)):
            if not wanted:
                del self.fields[name]


class CampaignNameForm(forms.Form):
    name = forms.CharField(
        label="The campaign's name", help_text="Anyone who can read one of its encounters sees it.", required=False
    )
