"""Limits on input, which hold in process and at every network hop."""

from wirelift.core.errors import InputError

MAX_IMAGE_BYTES = 100_000_000
# gRPC's own limit is 4 MB, less than a phone's photo.
MAX_MESSAGE_BYTES = MAX_IMAGE_BYTES + 2**16
MAX_IMAGE_PIXELS = 110_000_000
MAX_IMAGE_SIDE = 65_500
MAX_PAGES = 30

MAX_COMPONENTS = 300
MAX_TIDIED_COMPONENTS = 1_000
MAX_RELATIONS = 5_000
MAX_DEPTH = 24
MAX_LAYOUTS = 32
MAX_CANVAS_SIDE = MAX_IMAGE_SIDE
MAX_GRAPH_BYTES = 20_000_000
MAX_YAML_CHARACTERS = 500_000
LEAST_SIDE = 8

MAX_EXPORTED_COMPONENTS = 20_000
MAX_DESIGN_ELEMENTS = 4 * MAX_EXPORTED_COMPONENTS
MAX_DESIGN_DEPTH = 90
MAX_TEXT_LENGTH = 10_000
MAX_GRADIENT_COLORS = 8
MAX_RUNS = 1_000
MAX_READINGS = 100
MAX_INK_LENGTH = 200_000
MAX_ICON_QUERIES = 1_000
MAX_MATCHES = 100
MAX_STROKE_POINTS = 100_000
MAX_QUERY_WORDS_LENGTH = 200
MAX_FRAMES = 100

MAX_NAME_LENGTH = 200
MAX_IMAGE_NAME_LENGTH = 1_000  # in a job or a project, with its folders
MAX_ID_LENGTH = 1_000
MAX_PROJECT_BYTES = 32_000_000  # of its records, which must fit in one message
MAX_ARCHIVE_BYTES = 2_000_000_000
MAX_ARCHIVE_FILES = 100_000
PART_BYTES = 32_000_000  # a larger export or import travels in parts


def check_image_bytes(size: int) -> None:
    if size == 0:
        raise InputError("the file is empty")
    if size > MAX_IMAGE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_IMAGE_BYTES // 10**6} MB")
