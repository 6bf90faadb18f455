"""The service and the operator's commands read one file of settings, in one way."""

import pytest
from django.core.management import CommandError

from config.environment import read_settings


@pytest.fixture
def file(tmp_path):
    return tmp_path / "turnpost.env"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("postgres://pip:pa$word@db/site?sslmode=require&x=1", "postgres://pip:pa$word@db/site?sslmode=require&x=1"),
        ("a b; `c` $(d) ${HOME} #e ~", "a b; `c` $(d) ${HOME} #e ~"),
        ('"the mailbox\'s $password"', "the mailbox's $password"),
        ('\'{"location": "a\\b"}\'', '{"location": "a\\b"}'),
        ('{"location": "/srv"}', '{"location": "/srv"}'),
        (r'"a\"b\$c\d"', r'a"b$c\d'),
        (r"pa\$word", "pa$word"),
        ("  Zoë=1 \r", "Zoë=1"),
        ("", ""),
    ],
)
def test_nothing_in_a_value_is_expanded(file, written, value):
    file.write_text(f"# A comment\n\n; Another\nNAME=first\nNAME={written}\n")
    assert read_settings(file) == {"NAME": value}


@pytest.mark.parametrize("line", ["export NAME=hunter2", 'NAME="hunter2', "NAME='hunter2' # why", "hunter2"])
def test_a_line_that_is_no_setting_is_refused_by_number_and_not_shown(file, line):
    file.write_text(f"A=1\n{line}\n")
    with pytest.raises(CommandError, match="Line 2 of") as refusal:
        read_settings(file)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_file_stops_the_command(new_site, file):
    site = new_site()
    assert f"Cannot read the settings in {file}" in site.attempt("--env-file", file, "migrate").stderr
    assert not site.data.exists()


def test_backup_and_restore_use_the_files_database_and_name_it(new_site, file, tmp_path):
    shell, backup = new_site(DATABASE_URL="mysql://stray"), tmp_path / "site.zip"
    file.write_text(f"TURNPOST_DATA={tmp_path}/a&b$c")
    shell.run("--env-file", file, "adduser", "Pip", "--token")
    assert f"SQLite database {tmp_path}/a&b$c/turnpost.sqlite3" in shell.run("--env-file", file, "backup", backup)
    file.write_text(f"TURNPOST_DATA={tmp_path}/new")
    assert f"SQLite database {tmp_path}/new/turnpost.sqlite3" in shell.run(f"--env-file={file}", "restore", backup)
