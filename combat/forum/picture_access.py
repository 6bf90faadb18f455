"""Who may see an uploaded picture: whoever may read prose that shows it."""

import re

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.roles import is_moderator
from combat.access import seat_at
from combat.forum.models import Picture, PictureUse
from combat.models import Encounter, Member, Report, Step, hearers_of
from combat.visibility.log import see_step
from core.markup.tokens import UPLOADED
from core.site import current_site
from rules.common.state import SPECTATOR, Viewer

# In a longer address it is some other site's.
OWN_PICTURE = re.compile(rf"(?<![\w/:.-]){UPLOADED.pattern}(?!\?)")


def key_for(name: str) -> str:
    return salted_hmac("shared picture", name, algorithm="sha256").hexdigest()[:20]


def with_shared_pictures(text: str) -> str:
    """A forum's readers are not signed in here, so copied prose gives each picture a whole address with a key."""
    if "/pictures/" not in text:
        return text
    return OWN_PICTURE.sub(lambda found: f"{settings.SITE_URL}{found[0]}?key={key_for(found['name'])}", text)


def may_see(user: User | AnonymousUser, name: str, key: str = "") -> bool:
    """A key works only while the picture stands in a post that every player can read."""
    uploader = Picture.objects.filter(name=name).values_list("uploader", flat=True).first()
    if uploader is None or uploader == user.pk:
        return uploader is not None
    steps = Step.objects.filter(id__in=PictureUse.objects.filter(picture=name).values("step"))
    return (
        (constant_time_compare(key, key_for(name)) and is_in_the_open(name, steps))
        or is_read_by(user, name, steps)
        # Anyone who is invited reads a premise, before they are a member or even have an account.
        or Encounter.objects.filter(premise__contains=name).exists()
        or name in current_site().welcome_html
        or (is_moderator(user) and Report.objects.filter(html__contains=name).exists())
    )


def is_in_the_open(name: str, steps: QuerySet[Step]) -> bool:
    standing = steps.filter(audience=None, undone_by=None, text__contains=name)
    return any(name in see_step(step.encounter.game, step, SPECTATOR, "").text for step in standing.iterator(5))


def is_read_by(user: User | AnonymousUser, name: str, steps: QuerySet[Step]) -> bool:
    is_member = Exists(Member.objects.filter(encounter=OuterRef("encounter"), user__id=user.pk or 0))
    seats = {}
    for step in steps.filter(Q(encounter__public=True) | is_member).iterator(5):
        if step.encounter_id not in seats:
            seats[step.encounter_id] = seat_at(user, step.encounter_id)
        step.encounter = seats[step.encounter_id].encounter
        if shows(step, seats[step.encounter_id].viewer, name):
            return True
    return False


def shows(step: Step, viewer: Viewer, name: str) -> bool:
    """Those who can read edited prose can read its earlier wording too."""
    if not viewer.hears(hearers_of(step.audience)):
        return False
    seen = see_step(step.encounter.game, step, viewer, "")
    return name in seen.text or seen.amended == "edited"
