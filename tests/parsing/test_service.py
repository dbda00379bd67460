import grpc
import pytest

import wirelift
from helpers import LOGIN, SKETCH
from wirelift.rpc.design_messages import design_message
from wirelift.rpc.messages import component_message, document_message, read_document
from wirelift.rpc.transport import Connection
from wirelift.v1 import parsing_pb2, parsing_pb2_grpc


def stub(address):
    return parsing_pb2_grpc.ParsingServiceStub(grpc.insecure_channel(address))


def test_one_call_gives_the_same_prototype_whether_its_parts_are_local_or_remote(server, fleet):
    remote = [
        word for name in ("detection", "icons", "layout") for word in (f"--{name}-server", server)
    ]
    request = parsing_pb2.ParseRequest(
        image=SKETCH.read_bytes(), options={"tidy": True}, format="svg"
    )
    document = wirelift.parse(SKETCH, tidy=True)
    for address in (server, fleet.serve("parsing", *remote).address):
        response = stub(address).Parse(request)
        assert read_document(response.document) == document
        assert response.file.content == wirelift.export(document, "svg")
        assert response.file.media_type == "image/svg+xml"


def test_a_server_with_detection_alone_is_enough_to_parse(fleet, sketch, monkeypatch):
    address, methods, call = fleet.serve("detection").address, [], Connection.call
    monkeypatch.setattr(Connection, "call", lambda *given: methods.append(given[1]) or call(*given))
    assert wirelift.parse(SKETCH, server=address) == sketch
    assert len(methods) == 1  # so the image was sent once


def test_exports(server, sketch):
    layouts = wirelift.generate(LOGIN, 2, seed=0)
    request = parsing_pb2.ExportRequest(
        layouts=map(component_message, layouts.layouts), format="html"
    )
    assert stub(server).Export(request).file.content == wirelift.export(layouts, "html")
    request = parsing_pb2.ExportRequest(
        document=document_message(sketch), format="drawio", tidy=True
    )
    assert stub(server).Export(request).file.content == wirelift.export(sketch, "drawio", tidy=True)
    request.format = "svgz"
    with pytest.raises(grpc.RpcError, match="did you mean"):
        stub(server).Export(request)


def test_a_design_and_a_theme_are_exported_as_in_process(server, sketch):
    design = wirelift.structure(sketch)
    request = parsing_pb2.ExportRequest(
        design=design_message(design), format="html", theme={"name": "dark", "accent": "#0d9488"}
    )
    expected = wirelift.export(design, "html", theme="dark", accent="#0d9488")
    assert stub(server).Export(request).file.content == expected
    assert b"#0d9488" in expected
