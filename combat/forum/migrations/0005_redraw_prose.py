"""Draw again the prose whose colours, pictures and tables were left out, or whose spoilers were shown."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from combat.prose import render_prose

BATCH = 200
SIGNS = ("[", "|", "~", "--", "=")


def redraw(apps: Any, schema_editor: Any) -> None:
    steps = apps.get_model("combat", "Step").objects
    ids = list(
        steps.filter(Q(*(("text__contains", sign) for sign in SIGNS), _connector=Q.OR)).values_list("id", flat=True)
    )
    for start in range(0, len(ids), BATCH):
        rows = steps.filter(id__in=ids[start : start + BATCH]).values_list("id", "text", "markup", "html", "colour")
        for id, text, markup, html, colour in list(rows):
            if (drawn := render_prose(text, markup, colour).html) != html:
                steps.filter(id=id).update(html=drawn)


class Migration(migrations.Migration):
    dependencies = [("bridge", "0004_pictures_and_post_templates"), ("combat", "0005_premise_colour_and_read_marks")]
    operations = [migrations.RunPython(redraw, migrations.RunPython.noop)]
