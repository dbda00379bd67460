"""Another look for a template, as each of its users gives it one."""

from wirelift_training.dice import Dice
from wirelift_training.sketches.words import ACTIONS, PROMPTS, any_word

FONTS = ("roboto", "inter", "open-sans", "lato", "poppins")
_TEXT = "body :not(i, [class*=icon], [class*=fa-], [class*=ti-])"
_BUTTONS = ".btn, .ui.button, .uk-button"
_FILLED_BUTTONS = ".btn-primary, .ui.primary.button, .uk-button-primary"
_FIELDS = ".form-control, .custom-select, .uk-input, .uk-select, .uk-textarea, .ui.input > input"
_CARDS = ".card, .bgc-white.bd, .uk-card-default, .ui.card, .ui.segment"
_HEADERS = ".card-header, .uk-card-header, .ui.attached.header"
_ALERTS = ".alert, .uk-alert, .ui.message"
_BADGES = ".badge, .uk-label, .ui.label"
_CHOSEN_LINKS = ".sidebar .nav-item:nth-of-type({}) > a"
_TILES = ".card-body > i, .info .icon > i, .icon-holder"
_CONSTANT = """
* { transition: none !important; animation: none !important; scroll-behavior: auto !important;
    caret-color: transparent !important; pointer-events: auto !important }
#loader, .pace, .ui.popup { display: none !important }
.page { opacity: 1 !important }
"""


def random_style(dice: Dice) -> str:
    """CSS. Each rule applies by chance, so the template's own look is still the commonest."""
    radius = dice.choice([0, 3, 6, 8, 12, 16])
    line = f"1px solid hsl(220 10% {dice.randint(72, 90)}%)"
    shadow = f"0 {dice.randint(1, 6)}px {dice.randint(3, 22)}px #000{dice.randint(1, 3)}"
    wash = f"hsl(220 20% {dice.randint(93, 98)}%)"
    dark = f"hsl({dice.randint(200, 260)} {dice.randint(0, 35)}% {dice.randint(12, 28)}%)"
    corners = f"border-radius:{dice.choice([radius, radius, radius, 24])}px"
    chosen = _CHOSEN_LINKS.format(dice.choice(["2", "3", "4", "5", "7n+2"]))
    rules = [
        (1, _TEXT, f"font-family:{dice.choice(FONTS)},noto-sans-jp,sans-serif"),
        (0.5, _BUTTONS, f"text-transform:{dice.choice(['none', 'uppercase'])};font-weight:700"),
        (0.4, f":is({_BUTTONS}):not(.btn-group > *, .buttons > *)", corners),
        (0.3, _FILLED_BUTTONS, _fill(dice)),
        (
            0.3,
            ".btn-secondary",
            f"background:{dice.choice([wash, '#fff'])};color:#444;border:{line}",
        ),
        (0.5, _FIELDS, f"{corners};border:{line};padding-inline:{dice.randint(8, 16)}px"),
        (0.3, _FIELDS, dice.choice([f"background:{wash}", "background:none"])),
        (0.2, _FIELDS, f"max-width:{dice.randint(90, 240)}px"),
        (0.5, _CARDS, f"border-radius:{radius}px;box-shadow:{shadow}"),
        (0.6, _HEADERS, dice.choice([_fill(dice), f"background:{wash}", "background:none"])),
        (0.5, _HEADERS, f"font-size:{dice.randint(15, 19)}px;padding:{dice.randint(10, 20)}px"),
        (0.5, _ALERTS, f"{_fill(dice)};border-radius:{radius}px"),
        (0.6, _BADGES, f"{corners};padding:{dice.randint(4, 7)}px 9px;text-transform:uppercase"),
        (0.3, _BADGES, _fill(dice)),
        (0.4, ".progress", f"height:{dice.randint(4, 20)}px;{corners}"),
        (0.5, _TILES, f"{_fill(dice)};border-radius:{dice.choice([radius, 12, 40])}px"),
        (0.55, ".sidebar, .sidebar-inner", f"background:{dark}"),
        (0.8, chosen, f"{_fill(dice)};{corners};margin:2px {dice.randint(0, 14)}px;width:auto"),
        (0.4, "body, .main-content", f"background:{wash}"),
    ]
    applied = {selector: "" for _, selector, _ in rules}
    for chance, selector, declarations in rules:
        applied[selector] += f"{declarations};" * dice.chance(chance)
    if applied[".sidebar, .sidebar-inner"]:
        applied[".sidebar :is(a, a *, .nav-title)"] = "color:#dde;"
    return _CONSTANT + "".join(
        f"{selector}{{{declarations.replace(';', ' !important;')}}}"
        for selector, declarations in applied.items()
    )


def _fill(dice: Dice) -> str:
    hue, light = dice.randint(0, 360), dice.choice([dice.randint(40, 56)] * 4 + [22])
    first, second = (f"hsl({hue + k * 14} 75% {light - k * 7}%)" for k in (0, dice.chance(0.4)))
    return f"background:linear-gradient(195deg,{first},{second});color:#fff"


def random_words(dice: Dice) -> dict[str, list[str]]:
    """For fields and captions, so that a page's own words don't give its types away."""

    def words(least: int, most: int) -> str:
        return " ".join(any_word(dice) for _ in range(dice.randint(least, most))).capitalize()

    return {
        "prompts": [
            dice.choice(PROMPTS).capitalize() + "..." * dice.chance(0.3) for _ in range(20)
        ],
        "values": [
            dice.choice(["", "", words(1, 3), str(dice.randrange(2030))]) for _ in range(23)
        ],
        "passages": [dice.choice(["", words(6, 40)]) for _ in range(5)],
        "actions": [dice.choice(["", dice.choice(ACTIONS).capitalize()]) for _ in range(29)],
        "titles": [dice.choice(["", words(1, 3)]) for _ in range(13)],
    }
