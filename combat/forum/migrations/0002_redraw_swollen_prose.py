"""Draw again the prose whose stored HTML is out of all proportion to it, as when a link was repeated in every block."""

from typing import Any

import nh3
from django.db import migrations
from django.db.models.functions import Length

from combat.prose import render_prose

GROWTH, ALLOWANCE, POST_LENGTH = 6, 1_000, 50_000


def redraw(apps: Any, schema_editor: Any) -> None:
    """A row at a time, since each may be many megabytes."""
    steps = apps.get_model("combat", "Step").objects
    swollen = steps.alias(size=Length("html")).filter(size__gt=GROWTH * Length("text") + ALLOWANCE)
    for id in list(swollen.values_list("id", flat=True)):
        step = steps.filter(id=id)
        step.update(html=render_prose(*step.values_list("text", "markup").get()).html)

    # A report has only its copy of the HTML, so it keeps the words and loses their marks.
    reports = apps.get_model("bridge", "Report").objects
    swollen = reports.alias(size=Length("html")).filter(size__gt=GROWTH * POST_LENGTH + ALLOWANCE)
    for id in list(swollen.values_list("id", flat=True)):
        report = reports.filter(id=id)
        html = report.values_list("html", flat=True).get()
        report.update(html=nh3.clean(html, tags={"p", "br", "details", "summary"}))


class Migration(migrations.Migration):
    dependencies = [("bridge", "0001_initial"), ("combat", "0001_initial")]
    operations = [migrations.RunPython(redraw, migrations.RunPython.noop)]
