"""A user's mistake is one line on standard error, and a non-zero exit."""

from typing import Any

import click
from tqdm import tqdm

from wirelift.components.errors import WireliftError


def tell(message: str) -> None:
    """Print above any progress bar. File names can hold line breaks and escape codes."""
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)
    with tqdm.external_write_mode():
        click.echo(printable, err=True)


class OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            tell(f"error: {error.format_message()}")
            raise SystemExit(2) from None
        except WireliftError as error:
            tell(f"error: {error}")
        except BrokenPipeError:
            raise  # click ends quietly on this, as `| head` needs
        except OSError as error:
            tell(
                f"error: {error.filename}: {error.strerror}"
                if error.filename
                else f"error: {error}"
            )
        raise SystemExit(1)
