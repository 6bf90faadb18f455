"""The Spirit forum, from its own project template, under Turnpost's server and database options."""

import ast
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from config.gateway import THREADS
from config.operations.web import granian_flags
from tests.benchmarks.visitor import Visitor, story
from tests.config.conftest import Site, wait_until

SETTINGS = """
from .base import *

DEBUG = False
SECRET_KEY = "for a benchmark on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ST_SITE_URL = "http://127.0.0.1/"
ST_RATELIMIT_ENABLE = False
DATABASES = {{"default": {{
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": BASE_DIR + "/forum.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {options},
}}}}
"""

THREAD = """
import json, sys
from django.contrib.auth.models import User
from django.test import Client
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.core.utils.markdown import Markdown
from spirit.topic.models import Topic

users = [User.objects.create_user(f"player{number}", f"player{number}@example.org") for number in range(5)]
texts = json.load(sys.stdin)
category = Category.objects.create(title="Fights")
topic = Topic.objects.create(user=users[0], category=category, title="Read", comment_count=len(texts))
for number, text in enumerate(texts):
    Comment.objects.create(user=users[number % 5], topic=topic, comment=text, comment_html=Markdown().render(text))
client = Client()
client.force_login(users[0])
print(client.cookies["sessionid"].value)
"""


def with_default_cache(database_options):
    """Our small page cache saves memory, and Spirit should not pay for it in time."""
    options = ast.literal_eval(database_options)
    pragmas = [pragma for pragma in options["init_command"].split(";") if "cache_size" not in pragma]
    return options | {"init_command": ";".join(pragmas)}


def install_spirit(folder):
    """The folder of its programs. With SPIRIT_VENV set, it is installed there and kept for the next run."""
    venv = Path(os.environ.get("SPIRIT_VENV", folder / "spirit-venv")).resolve()
    packages = ["django-spirit==0.14.3", f"django=={version('django')}", f"granian=={version('granian')}"]
    subprocess.run(["uv", "venv", "--quiet", "--allow-existing", "--python", sys.executable, venv], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", venv, *packages], check=True)
    return venv / "bin"


@contextmanager
def running_spirit(folder, database_options, posts=500):
    """A signed-in visitor to a forum whose topic 1 has that many posts."""
    tools, project = install_spirit(folder), folder / "forum"
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    environment["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"

    def run(*command, cwd=project, typed=""):
        return subprocess.run(
            command, cwd=cwd, env=environment, input=typed, capture_output=True, text=True, check=True
        ).stdout

    run(tools / "spirit", "startproject", "forum", cwd=folder)
    (project / "__init__.py").unlink()  # or granian takes the outer folder for the package
    (project / "forum/settings/bench.py").write_text(SETTINGS.format(options=with_default_cache(database_options)))
    environment["DJANGO_SETTINGS_MODULE"] = "forum.settings.bench"
    run(tools / "python", "manage.py", "migrate")
    run(tools / "python", "manage.py", "createcachetable")
    session = run(
        tools / "python", "manage.py", "shell", "-v0", "-c", THREAD, typed=json.dumps([story() for _ in range(posts)])
    )

    site = Site(project)
    target = ["--interface=wsgi", f"--blocking-threads={THREADS}", "forum.wsgi:application"]
    command = [tools / "granian", *granian_flags("127.0.0.1", site.port, 1), *target]
    site.process = subprocess.Popen(command, cwd=project, env=environment, start_new_session=True)
    try:
        wait_until(lambda: site.answers("/"))
        yield Visitor(site.port, session.strip())
    finally:
        site.kill()
