"""Pictures that Figma takes."""

import io

from PIL import Image

from wirelift.images.decoding import decode
from wirelift.images.encoding import describe_picture, picture_bytes

_LONGEST_SIDE = 4096  # pixels


def within_figmas_limit(data: bytes) -> bytes:
    describe_picture(data)  # it refuses what is no PNG or JPEG
    if max(Image.open(io.BytesIO(data)).size) <= _LONGEST_SIDE:
        return data
    (image := decode(data).pixels).thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return picture_bytes(image)
