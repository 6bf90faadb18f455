"""A prepared write stores what the ORM would."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.forms.models import model_to_dict

from accounts.drafts.models import Draft
from combat.models import Encounter, Post, Step
from core.prepared_writes import insert_row, update_row
from tests.factories import EncounterFactory, UserFactory


def test_an_inserted_row_reads_back_whole_and_knows_its_id(table):
    copy = Step.objects.filter(encounter=table.id).latest("seq")
    copy.pk, copy.seq, copy.key, copy.text = None, copy.seq + 1, None, "100% 'quoted' %s 炎"
    insert_row(copy)
    assert model_to_dict(Step.objects.get(pk=copy.pk)) == model_to_dict(copy)

    post = Post(encounter_id=table.id, seq=1, version=2, audience=None, story=True)
    insert_row(post)
    assert model_to_dict(Post.objects.get(pk=post.pk)) == model_to_dict(post)


def test_an_update_writes_only_the_named_fields_of_its_own_row(db):
    first, second = EncounterFactory(title="First"), EncounterFactory(title="Second")
    first.title, first.notes = "Changed", "Not saved"
    update_row(first, "title")
    assert dict(Encounter.objects.values_list("title", "notes")) == {"Changed": "", second.title: ""}
    with pytest.raises(KeyError, match="titel"):
        update_row(first, "titel")


def test_a_time_is_stored_so_that_the_orm_finds_it(db):
    draft = Draft.objects.create(user=UserFactory(), key="/")
    draft.saved = datetime(2027, 1, 4, 23, 30, 0, 5, tzinfo=ZoneInfo("Asia/Tokyo"))
    update_row(draft, "saved")
    assert Draft.objects.get(saved=draft.saved) == draft
