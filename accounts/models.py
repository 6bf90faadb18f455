"""What the site keeps about a person beside Django's User."""

from django.contrib.auth.models import AnonymousUser, User
from django.db import models

from core.markup.flavours import Flavour
from core.site import usual_flavour, usual_markup


class Markup(models.TextChoices):
    MARKDOWN = "markdown", "Markdown"
    BBCODE = "bbcode", "BBCode"


class Profile(models.Model):
    """A person's preferences. There is no row until they change one, so read it through `profile_of`."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="profile")
    time_zone = models.CharField(max_length=64, default="UTC")
    flavour = models.CharField(max_length=16, choices=Flavour, default=usual_flavour)
    markup = models.CharField(max_length=16, choices=Markup, default=usual_markup)
    email_notices = models.BooleanField(default=True)
    # JSON: a character's name -> the colour of their speech.
    speech_colours = models.TextField(blank=True)
    away = models.BooleanField(default=False)
    # A moderator's storage budget for this account, in place of the site's.
    storage_megabytes = models.PositiveIntegerField(null=True, blank=True)


def profile_of(user: User | AnonymousUser) -> Profile:
    """The user's profile, or the defaults. It costs no query for `request.user` or after select_related("profile")."""
    if not user.is_authenticated:
        return Profile()
    try:
        return user.profile
    except Profile.DoesNotExist:
        return Profile(user=user)


def own_budget_of(user_id: int) -> int | None:
    """In megabytes, if a moderator has set one."""
    return Profile.objects.filter(user=user_id).values_list("storage_megabytes", flat=True).first()


class Token(models.Model):
    """An API token. Only its digest is kept, so the database alone lets nobody in."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)


class FirstModeratorLink(models.Model):
    """The link that `serve` prints while the site has no moderator. Using it deletes it."""

    digest = models.CharField(max_length=64, primary_key=True)
