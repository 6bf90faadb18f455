import json
from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Q

from combat.search.words import plain
from core.folding import fold

BATCH = 200


def index_stored_prose(apps: Any, schema_editor: Any) -> None:
    words = apps.get_model("search", "StepWords")
    steps = apps.get_model("combat", "Step").objects.filter(~Q(text="") | Q(do="post"))
    columns = steps.values_list("id", "post", "actor", "state", "html")
    rows = (
        words(
            step_id=id,
            post_id=post,
            speaker="" if actor else fold(json.loads(state).get("speaker", "")),
            words=fold(plain(html)),
        )
        for id, post, actor, state, html in columns.iterator(BATCH)
    )
    while batch := list(islice(rows, BATCH)):
        words.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial"), ("bridge", "0005_redraw_prose")]
    operations = [migrations.RunPython(index_stored_prose, migrations.RunPython.noop)]
