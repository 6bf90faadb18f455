"""A person's unposted words for one text box."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from accounts.drafts.merge import digest

KEY_LENGTH = 300
WRITER_LENGTH = 32


class Draft(models.Model):
    """`key` is the path of the box's page, with a `#name` if the page has several.

    The row stays for a while after it is emptied, so that a tab which missed that can be told.
    """

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    text = models.TextField(blank=True)
    saved = models.DateTimeField(default=timezone.now)
    # How many times it has changed.
    number = models.PositiveBigIntegerField(default=0)
    # The tab that last changed it, and that tab's count of its own edits: requests can arrive late, or twice.
    writer = models.CharField(max_length=WRITER_LENGTH, blank=True)
    edit = models.PositiveBigIntegerField(default=0)
    # Whether `text` is just what that tab sent.
    verbatim = models.BooleanField(default=False)
    # What was last posted from it, and its number once that was gone.
    posted = models.TextField(blank=True)
    posted_number = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_draft_a_key")]

    @property
    def version(self) -> str:
        return version_of(self.number, self.text)


def version_of(number: int, text: str) -> str:
    """With the digest, the version that a tab sends back also tells whether either side has changed the text since."""
    return f"{number}-{digest(text)}"
