"""A project service in this process, and a client that edits as a studio's tab does."""

import secrets

from google.protobuf.json_format import ParseDict

from wirelift.projects import records as r
from wirelift.projects.client import RemoteProjects
from wirelift.projects.servicer import ProjectServicer
from wirelift.projects.store import ProjectStore
from wirelift.rpc.design_messages import read_design
from wirelift.rpc.messages import document_message
from wirelift.server import wiring
from wirelift.v1 import project_pb2 as pb


class InProcess(RemoteProjects):
    """The real servicer, without the network."""

    def __init__(self, location, parser=None):
        self.location, self.store = location, ProjectStore(str(location))
        self._servicer = ProjectServicer(self.store, parser or wiring.parsing(), wiring.parsing())

    def call(self, method, **fields):
        return getattr(self._servicer, method)(getattr(pb, f"{method}Request")(**fields), None)


class Tab:
    def __init__(self, projects, project_id=""):
        self.projects, self.records = projects, {}
        self._take(projects.call("CreateProject", project_id=project_id).update)

    def _take(self, update):
        kept = {} if update.whole else self.records
        self.records = {key: record for key, record in kept.items() if key not in update.removed}
        self.records |= {record.key: record for record in update.records}
        self.project = update.project

    def another(self, projects=None):
        return Tab(projects or self.projects, self.project.id)

    def call(self, method, **fields):
        known = {"project_id": self.project.id, "revision": self.project.revision}
        if method != "GetProject":
            known["request_id"] = secrets.token_hex(8)
        answer = self.projects.call(method, **known | fields)
        self._take(answer.update)
        return answer

    def refresh(self):
        self.call("GetProject")
        return self

    def add(self, document, image=b"", **fields):
        message = document_message(document)
        return self.call("AddImage", document=message, image=image, **fields).original

    def save(self, *changes, **fields):
        return self.call("SaveProject", changes=changes, **fields).update

    def export(self, file_format, **chosen):
        return self.projects.export(self.project.id, file_format, **chosen)

    @property
    def design(self):
        """Checked, as every export checks it. Pictures are empty."""
        message = r.design_of(self.records)
        for name in {node.element.picture for node in self.nodes} - {""}:
            message.pictures.add(hash=name)
        return read_design(message)

    @property
    def nodes(self):
        return r.values_of(self.records, r.NODE)

    @property
    def conflicts(self):
        return r.values_of(self.records, r.CONFLICT)

    def node(self, key):
        return r.node_of(self.records, key)

    def find(self, **fields):
        """The id of the first element that has these."""
        fitting = (
            e for e in self.design.walk() if all(getattr(e, n) == v for n, v in fields.items())
        )
        return next(fitting).id

    def changing(self, key, /, element=(), **fields):
        """The fields are a node's, and `element` has its element's, as in JSON."""
        before = self.records[r.key_of(r.NODE, key)]
        after = r.copied(before)
        ParseDict(fields | {"element": dict(element)}, after.node)
        return pb.Change(before=before, after=after)

    def removing(self, key):
        return pb.Change(before=self.records.get(key) or self.records[r.key_of(r.NODE, key)])

    def bring_back(self, conflict):
        lost = (pb.Change(before=self.records.get(one.key), after=one) for one in conflict.lost)
        self.save(*lost, self.removing(r.key_of(r.CONFLICT, conflict.id)))


def adding(key, parent, order=0, box=None, **element):
    node = pb.TreeNode(
        element={"id": key, "type": "group"} | element, parent=parent, order=order, box=box
    )
    return pb.Change(after=r.record_of(r.NODE, node))
