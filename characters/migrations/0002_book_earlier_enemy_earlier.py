"""Empty. It can go once combat's initial migration depends on `0001_initial` instead."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]
