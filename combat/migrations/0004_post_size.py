from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce, Length


def fill_sizes(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("combat", "Step").objects.filter(post=models.OuterRef("id")).values("post")
    sizes = steps.annotate(size=models.Sum(Length("state") + Length("events") + Length("html"))).values("size")
    apps.get_model("combat", "Post").objects.update(size=Coalesce(models.Subquery(sizes), 0))


def unlist_hidden_prose(apps: Any, schema_editor: Any) -> None:
    """A hidden combatant's turn, which lists no actors, was under Story even for those who cannot read its prose."""
    prose = apps.get_model("combat", "Step").objects.filter(post=models.OuterRef("id"), audience=None).exclude(text="")
    open_prose = prose.filter(models.Q(actor="") | models.Q(do="post"))
    posts = apps.get_model("combat", "Post").objects.filter(story=True, audience=None, actors="")
    posts.exclude(models.Exists(open_prose)).update(story=False)


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_earlier_prose_and_reports")]

    operations = [
        migrations.AddField("post", "size", models.BigIntegerField(default=0)),
        migrations.RunPython(fill_sizes, migrations.RunPython.noop),
        migrations.RunPython(unlist_hidden_prose, migrations.RunPython.noop),
    ]
