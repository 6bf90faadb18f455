from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("search", "0004_place_stored_words")]
    operations = [
        migrations.RemoveField("stepwords", "speaker"),
        migrations.RemoveField("stepwords", "post"),
        migrations.AlterField(
            "stepwords",
            "encounter",
            models.ForeignKey("combat.encounter", models.CASCADE, related_name="+", db_index=False),
        ),
        migrations.AlterField("stepwords", "seq", models.BigIntegerField()),
        migrations.AddIndex("stepwords", models.Index(fields=["encounter", "-seq"], name="words_newest_first")),
    ]
