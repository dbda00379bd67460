"""`wirelift projects`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from wirelift import inputs
from wirelift.cli import files, options, writing
from wirelift.cli.reporting import tell_error
from wirelift.core.console import printable, tell
from wirelift.core.errors import InputError, NotFoundError, naming
from wirelift.core.options import ParseOptions
from wirelift.core.spelling import quote
from wirelift.exports.formats import PROJECT_FORMATS, format_named_by
from wirelift.rpc.endpoint import Endpoint

if TYPE_CHECKING:
    from wirelift.projects.client import RemoteProjects
    from wirelift.v1.project_pb2 import Project

_server = options.server(default="127.0.0.1:50051")
_project = click.argument("named", metavar="PROJECT")


@click.group()
def projects() -> None:
    """Manage a server's projects. PROJECT is a name or an id."""


def _client(server: Endpoint) -> "RemoteProjects":
    from wirelift.projects.client import RemoteProjects

    return RemoteProjects(server)


def _find(
    server: Endpoint, named: str, deleted: bool = False
) -> tuple["RemoteProjects", "Project"]:
    client = _client(server)
    listed = list(client.projects(deleted))
    found = [p for p in listed if p.id == named] or [p for p in listed if p.name == named]
    if not found:
        raise NotFoundError(f"there is no project {quote(named)}{' in the bin' * deleted}")
    if len(found) > 1:
        raise InputError(f"{len(found)} projects are named {quote(named)}; give one's id")
    return client, found[0]


@projects.command("list")
@click.option("--deleted", is_flag=True, help="Those in the bin.")
@_server
def list_projects(deleted: bool, server: Endpoint) -> None:
    """Print a line for each project, the last changed first."""
    for project in _client(server).projects(deleted):
        changed = project.update_time.ToDatetime().strftime("%Y-%m-%d %H:%MZ")
        screens = f"{project.screen_count:3} screen{' ' if project.screen_count == 1 else 's'}"
        click.echo(f"{project.id}  {changed}  {screens}  {printable(project.name)}")


@projects.command()
@click.argument("name")
@_server
def create(name: str, server: Endpoint) -> None:
    """Make an empty project, and print its id."""
    click.echo(_client(server).call("CreateProject", name=name).update.project.id)


@projects.command()
@_project
@click.argument(
    "images", metavar="IMAGE_OR_DIR...", nargs=-1, required=True, type=options.UNCHECKED_PATH
)
@options.parse_options
@_server
def add(named: str, images: tuple[Path, ...], how: ParseOptions, server: Endpoint) -> None:
    """Parse images into a project."""
    paths = files.relative_names(images, files.find_images(images, None))
    (client, project), screens, has_failed = _find(server, named), 0, False
    for path, name in tqdm(paths.items(), unit="image", disable=None, leave=False):
        try:
            with naming(path):
                added = client.add_image(project, inputs.read_image(path), name, how)
            project, screens = added.update.project, screens + len(added.original.frames)
        except (InputError, OSError) as error:
            tell_error(error)
            has_failed = True
    tell(f"added {screens} screen{'s' * (screens != 1)}")
    if has_failed:
        raise SystemExit(1)


@projects.command()
@_project
@click.argument("name")
@_server
def rename(named: str, name: str, server: Endpoint) -> None:
    """Give a project another name."""
    client, project = _find(server, named)
    client.call("UpdateProject", project_id=project.id, name=name)


@projects.command()
@_project
@click.argument("name", default="")
@_server
def duplicate(named: str, name: str, server: Endpoint) -> None:
    """Copy a project, and print the copy's id."""
    client, project = _find(server, named)
    click.echo(client.call("DuplicateProject", project_id=project.id, name=name).project.id)


@projects.command()
@_project
@_server
def delete(named: str, server: Endpoint) -> None:
    """Put a project in the bin."""
    client, project = _find(server, named)
    client.call("UpdateProject", project_id=project.id, deleted=True)
    tell(f"it is in the bin; `wirelift projects restore {project.id}` brings it back")


@projects.command()
@_project
@_server
def restore(named: str, server: Endpoint) -> None:
    """Take a project out of the bin."""
    client, project = _find(server, named, deleted=True)
    client.call("UpdateProject", project_id=project.id, deleted=False)


@projects.command()
@_project
@_server
def purge(named: str, server: Endpoint) -> None:
    """Remove a project that is in the bin, for good."""
    try:
        client, project = _find(server, named, deleted=True)
    except NotFoundError:  # the server refuses it, unless it is too damaged to be put there
        client, project = _find(server, named)
    client.call("PurgeProject", project_id=project.id)


@projects.command()
@_project
@click.option("--stop", is_flag=True, help="End the link.")
@_server
def share(named: str, stop: bool, server: Endpoint) -> None:
    """Print the path, on the studio's address, at which anyone can play the prototype."""
    client, project = _find(server, named)
    project = client.call("UpdateProject", project_id=project.id, shared=not stop).project
    if not stop:
        click.echo(project.play_path)


@projects.command()
@_project
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--format",
    "stated_format",
    type=click.Choice(list(PROJECT_FORMATS), case_sensitive=False),
    help="By default, as the suffix of --out says.",
)
@options.overwrite
@_server
def export(
    named: str, out: Path, stated_format: str | None, overwrite: bool, server: Endpoint
) -> None:
    """Write a prototype, the whole project (.wirelift), or a training set (.training.zip)."""
    if not (file_format := stated_format or format_named_by(out.name, PROJECT_FORMATS)):
        suffixes = ", ".join(known.suffix for known in PROJECT_FORMATS.values())
        raise InputError(f"add --format, or end the name with one of {suffixes}")
    client, project = _find(server, named)
    writing.write(client.export(project.id, file_format), out, overwrite)


@projects.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_server
def import_project(file: Path, server: Endpoint) -> None:
    """Make a project of an exported NAME.wirelift, and print its id."""
    with naming(file), file.open("rb") as opened:
        click.echo(_client(server).import_file(opened).id)
