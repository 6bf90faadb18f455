"""PostgreSQL does not let one transaction change both a table's rows and its columns."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def place_words(apps: Any, schema_editor: Any) -> None:
    words = apps.get_model("search", "StepWords").objects
    post = apps.get_model("combat", "Post").objects.filter(id=OuterRef("post"))
    words.filter(words="").delete()
    words.update(encounter=Subquery(post.values("encounter")), seq=Subquery(post.values("seq")))


class Migration(migrations.Migration):
    dependencies = [("search", "0003_room_for_places")]
    operations = [migrations.RunPython(place_words)]
