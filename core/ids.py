"""Ids that are random, since a count would tell what else exists. Migrations name these, so they stay here."""

import secrets


def new_id() -> str:
    return secrets.token_hex(8)


def new_card_id() -> str:
    return secrets.token_hex(16)
