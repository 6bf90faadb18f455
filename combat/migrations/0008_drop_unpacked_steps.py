from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def resize_posts(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("combat", "Step").objects.filter(post=models.OuterRef("id")).values("post")
    size = models.Sum(Length("packed") + models.F("events_length") + Length("html"), output_field=models.IntegerField())
    sizes = steps.annotate(size=size).values("size")
    apps.get_model("combat", "Post").objects.update(size=Coalesce(models.Subquery(sizes), 0))


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_pack_steps")]

    operations = [
        # These come first, so that a step which is not packed stops the migration.
        migrations.AlterField("step", "packed", models.BinaryField()),
        migrations.AlterField("step", "base_seq", models.BigIntegerField()),
        migrations.AlterField("step", "events_length", models.PositiveIntegerField()),
        migrations.RemoveField("step", "state"),
        migrations.RemoveField("step", "events"),
        migrations.RunPython(resize_posts),
    ]
