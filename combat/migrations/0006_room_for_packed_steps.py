from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0005_premise_colour_and_read_marks"),
        # These read steps as they were.
        ("search", "0002_index_stored_prose"),
        ("community", "0002_fill_from_what_exists"),
    ]

    # SQLite adds a column that may be NULL without copying the table.
    operations = [
        migrations.AddField("step", "packed", models.BinaryField(null=True)),
        migrations.AddField("step", "base_seq", models.BigIntegerField(null=True)),
        migrations.AddField("step", "events_length", models.PositiveIntegerField(null=True)),
    ]
