"""The colour in which each of a person's characters speaks. It goes by name, so it follows them to any encounter."""

import zlib

import msgspec
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from msgspec import Struct

from accounts.models import Profile, profile_of
from core.markup.looks import hex_of, read_colour, rgb_of
from core.markup.toolbar import PALETTE
from rules.limits import Name
from rules.names import key
from rules.problems import Refusal

# They come with every request of their owner's.
MOST = 100


class SpeechColour(Struct, forbid_unknown_fields=True):
    """`colour` is a name or `#rrggbb`. An empty one takes the character's colour away."""

    name: Name
    colour: Name = ""


def colours_in(profile: Profile) -> dict[str, str]:
    return msgspec.json.decode(profile.speech_colours, type=dict[str, str]) if profile.speech_colours else {}


def chosen_colour(user: User | AnonymousUser | None, name: str) -> str:
    colours = colours_in(profile_of(user)) if user and name else {}
    return next((colour for each, colour in colours.items() if key(each) == key(name)), "")


def colour_for(user: User | AnonymousUser | None, name: str) -> str:
    """Until one is chosen, a character has the colour that their name falls on."""
    bright = [colour for label, colour in PALETTE.items() if label != "Grey"]
    return chosen_colour(user, name) or bright[zlib.crc32(key(name).encode()) % len(bright)]


@transaction.atomic
def choose_colour(user: User, choice: SpeechColour) -> None:
    name, rgb = " ".join(choice.name.split()), rgb_of(read_colour(choice.colour))
    if not name:
        raise Refusal("Give the character's name.", "name")
    if choice.colour.strip() and not rgb:
        raise Refusal(
            f"“{choice.colour}” is not a colour. Use a name such as teal, or a code such as #109595.", "colour"
        )
    profile = Profile.objects.select_for_update().get_or_create(user=user)[0]
    colours = {each: colour for each, colour in colours_in(profile).items() if key(each) != key(name)}
    if rgb:
        colours[name] = hex_of(rgb)
    if len(colours) > MOST:
        raise Refusal(f"You can have {MOST} speech colours. Remove one that you no longer need.", "name")
    profile.speech_colours = msgspec.json.encode(colours).decode() if colours else ""
    profile.save(update_fields=["speech_colours"])
    user.profile = profile
