import pytest
from PIL import Image

from helpers import DESKTOP, SCREENSHOT, saved
from wirelift.detection.screenshots.density import judge_density, likeliest_density
from wirelift.detection.screenshots.text_height import TextHeight, text_height
from wirelift.images.decoding import decode


@pytest.mark.parametrize(
    ("size", "text_points", "dpi", "density"),
    [
        ((1920, 1080), 14, 0, 1),
        ((1920, 1080), 13.5, 0, 1.25),
        ((1920, 1080), 11, 120, 1.25),
        ((1920, 1080), 12.5, 0, 1.5),
        ((2560, 1440), 12, 0, 1),
        ((2880, 1800), 10, 0, 2),
        ((2880, 1800), 16, 0, 2),
        ((3840, 2160), 12, 0, 1.5),
        ((3840, 2160), 13, 0, 2),
        ((1640, 2360), 14, 0, 2),  # an iPad
        ((1600, 2560), 12, 0, 2),  # an Android tablet, nearly of a phone's shape
        ((1440, 6000), 12, 0, 1),  # a whole page, of a phone's shape
        ((1440, 3200), 12, 0, 3.5),
        ((1170, 2532), 9, 0, 3),
        ((1170, 2532), 20, 0, 3),
        ((1170, 700), 13, 0, 3),  # a piece of a phone
        ((1301, 707), 12, 144, 2),  # a piece of a Mac's display
        ((1301, 707), 12, 144, 1.5),  # and of a Windows laptop's
        ((1440, 900), 12, 144, 1),  # halved, by a program that kept its resolution
        ((1440, 900), 12, 300, 1),
        ((720, 450), 13, 72, 0.5),
    ],
)
def test_the_likeliest_density(size, text_points, dpi, density):
    text = TextHeight(text_points * density, 40)
    assert likeliest_density(size, text, 1.1 * density, dpi) == density


def test_without_text_the_glance_and_the_size_decide():
    assert likeliest_density((2880, 1800), TextHeight(0, 0), 2.4) == 2
    assert likeliest_density((1080, 1920), TextHeight(0, 0), 2.4) == 3


@pytest.mark.parametrize("rough_density", [1.5, 3, 5])
def test_text_is_measured_whatever_the_first_guess(rough_density):
    measured = text_height(Image.open(SCREENSHOT), rough_density)
    assert measured.runs > 5
    assert 11 < measured.pixels / 3 < 17


@pytest.mark.parametrize("density", [1, 2, 3])
def test_an_image_that_shrinks_as_it_is_decoded_is_judged_in_its_own_pixels(density):
    page = Image.open(DESKTOP)
    file = saved(page.resize((page.width * density, page.height * density)), "BMP")
    assert judge_density(decode(file), page.width) == density


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "TIFF"])
def test_a_file_states_its_resolution(file_format):
    file = saved(Image.new("RGB", (20, 20)), file_format, dpi=(144, 144))
    assert round(decode(file).dpi) == 144
