"""`uv run python -m tests.logs.freeze` writes the frozen site of the present format, and the facts that it holds.

Run it once for each new format. A released format's files are never written again.
"""

import json
import os
from pathlib import Path

import django
from django.test.utils import setup_test_environment

# Of the database as a whole. It rises when the tables are laid out anew, and with `rules.formats.FORMAT`.
FORMAT = 2


def spell(facts):
    """A line for each step."""
    parts = (
        f"{json.dumps(name)}: [\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]"
        for name, rows in facts.items()
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


def freeze():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder
    django.setup()
    setup_test_environment()

    from config.operations.backup import back_up
    from config.operations.upgrade import upgrade_database
    from tests.logs.facts import facts_of_site
    from tests.logs.stock import stock_site

    backup = Path(__file__).with_name(f"format-{FORMAT}.zip")
    upgrade_database()
    stock_site()
    back_up(backup)
    backup.chmod(0o644)
    backup.with_suffix(".json").write_text(spell(facts_of_site()), encoding="utf-8")
    print(f"Froze {backup.name}: {backup.stat().st_size // 1024} KB")


if __name__ == "__main__":
    freeze()
