from typing import Any

from django.db import migrations
from django.db.models.functions import Substr


def forget_deleted_books(apps: Any, schema_editor: Any) -> None:
    """Their notices lead nowhere."""
    notices = apps.get_model("notices", "Notice").objects.filter(address__startswith="/books/")
    books = apps.get_model("characters", "Book").objects.values("id")
    notices.annotate(book=Substr("address", len("/books/") + 1, 16)).exclude(book__in=books).delete()


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_typing_and_trail"), ("notices", "0001_initial")]
    operations = [migrations.RunPython(forget_deleted_books, migrations.RunPython.noop)]
