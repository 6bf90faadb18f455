"""Making a picture, and uploading it."""

import base64
from io import BytesIO

from PIL import Image


def photo(size=(60, 40), **options):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG", **options)
    return file.getvalue()


def upload(person, image=None):
    answer = person.api.post("/api/pictures/", {"image": base64.b64encode(image or photo()).decode()})
    assert answer.status_code == 201, answer.content
    return answer.json()
