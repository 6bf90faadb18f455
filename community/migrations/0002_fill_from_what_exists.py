"""Characters that exist were made on a site with no roster, so they stay off it until their players say otherwise."""

from datetime import UTC, datetime

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max


def keep_books_off_the_roster(apps: Apps, _: object) -> None:
    off_roster = apps.get_model("community", "OffRoster")
    books = apps.get_model("characters", "Book").objects.values_list("id", flat=True)
    off_roster.objects.bulk_create([off_roster(book_id=id) for id in books], batch_size=500)


def note_last_posts(apps: Apps, _: object) -> None:
    last_post = apps.get_model("community", "LastPost")
    steps = apps.get_model("combat", "Step").objects.filter(audience=None).exclude(author=None)
    now = datetime.now(UTC).timestamp()
    days = [
        last_post(user_id=user, day=datetime.fromtimestamp(min(time / 1_000_000, now), UTC).date())
        for user, time in steps.values_list("author").annotate(Max("time"))
    ]
    last_post.objects.bulk_create(days, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("community", "0001_initial")]

    operations = [
        migrations.RunPython(keep_books_off_the_roster, migrations.RunPython.noop),
        migrations.RunPython(note_last_posts, migrations.RunPython.noop),
    ]
