from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("search", "0002_index_stored_prose"), ("combat", "0011_name_stored_posts")]
    operations = [
        migrations.AddField(
            "stepwords",
            "encounter",
            models.ForeignKey("combat.encounter", models.CASCADE, related_name="+", db_index=False, null=True),
        ),
        migrations.AddField("stepwords", "seq", models.BigIntegerField(null=True)),
    ]
