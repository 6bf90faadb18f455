"""Ids that are random, since a count would tell what else exists."""

import secrets


def new_id() -> str:
    return secrets.token_hex(8)
