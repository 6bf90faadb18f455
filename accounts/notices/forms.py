"""The forms that choose where notices go, and that connect a Discord channel."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from accounts.notices.channels import offered_channels
from accounts.notices.choices import NoticeSettings, QuietHours, see_settings
from accounts.notices.kinds import Kind
from accounts.roles import is_moderator


def hour_field(label: str) -> forms.TimeField:
    return forms.TimeField(
        label=label,
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%H", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"],
        error_messages={"invalid": "Enter a time, such as 22:30."},
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )


class NoticeSettingsForm(forms.Form):
    """It also has a field for each kind of notice, named as the kind is."""

    once = forms.BooleanField(
        label="Tell me each thing only once",
        help_text="Besides this site, a notice goes only to the first ticked place that can reach you.",
        required=False,
    )
    quiet_start = hour_field("From")
    quiet_end = hour_field("Until")

    def __init__(self, data: Any = None, files: Any = None, *, user: User) -> None:
        now = see_settings(user)
        hours = {"quiet_start": now.quiet.start, "quiet_end": now.quiet.end} if now.quiet else {}
        super().__init__(data, files, initial={**(now.where or {}), "once": now.once, **hours})
        self.kinds = [kind for kind in Kind if kind != Kind.MODERATION or is_moderator(user)]
        for kind in self.kinds:
            self.fields[kind.value] = forms.MultipleChoiceField(
                label=kind.label,
                choices=[(channel.id, channel.label) for channel in offered_channels() if kind in channel.kinds],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def kind_fields(self) -> list[forms.BoundField]:
        return [self[kind.value] for kind in self.kinds]

    def clean(self) -> None:
        missing = [name for name in ("quiet_start", "quiet_end") if self.cleaned_data.get(name, "") is None]
        if len(missing) == 1:
            self.add_error(missing[0], "Give both times, or leave both empty.")

    def changes(self) -> NoticeSettings:
        given = self.cleaned_data
        quiet = None if given["quiet_start"] is None else QuietHours(given["quiet_start"], given["quiet_end"])
        return NoticeSettings({kind.value: tuple(given[kind]) for kind in self.kinds}, given["once"], quiet)


class DiscreetInput(forms.TextInput):
    """Draws what was typed again only if it is a number. Anything else may be a secret address, in either box."""

    def format_value(self, value: Any) -> str | None:
        return value if value and value.strip().isdecimal() else None


class WebhookForm(forms.Form):
    """`webhooks.connect` checks both fields."""

    address = forms.CharField(
        label="Webhook address",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL. "
        "It is a secret, so it is never shown again.",
        required=False,
        widget=DiscreetInput({"inputmode": "url", "required": True, "autocomplete": "off", "spellcheck": "false"}),
    )
    thread_id = forms.CharField(
        label="Thread ID (optional)",
        help_text="To write in one thread. A forum channel needs this. It is the last number in the thread's link.",
        required=False,
        widget=DiscreetInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
