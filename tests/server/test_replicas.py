"""What a rolling update relies on, and the addresses that a replica listens on."""

import http.client
import socket
import struct
import threading
from contextlib import ExitStack, closing, contextmanager

import pytest

from nippon.api import Client
from tests.server.support import http_connection, serving


@contextmanager
def name_server(addresses):
    """On loopback. It answers every question for IPv4 addresses with those in the list, and any other with none."""

    def answer(port):
        while (asked := port.recvfrom(512))[0]:
            query = asked[0]
            question = query[12 : query.index(0, 12) + 5]
            found = addresses if question.endswith(b"\0\1\0\1") else []
            records = [b"\xc0\x0c" + struct.pack(">HHIH", 1, 1, 0, 4) + socket.inet_aton(each) for each in found]
            head = query[:2] + struct.pack(">5H", 0x8180, 1, len(records), 0, 0)
            port.sendto(b"".join([head, question, *records]), asked[1])

    with socket.socket(type=socket.SOCK_DGRAM) as port:
        port.bind(("127.0.0.1", 0))
        (thread := threading.Thread(target=answer, args=[port])).start()
        try:
            yield port.getsockname()[1]
        finally:
            port.sendto(b"", port.getsockname())
            thread.join()


@pytest.mark.slow
def test_a_client_follows_a_rolling_update_with_no_failed_call():
    addresses = ["127.0.0.1"]
    with name_server(addresses) as dns_port, ExitStack() as old:
        port = int(old.enter_context(serving()).address.rpartition(":")[2])
        with Client(f"dns://127.0.0.1:{dns_port}/nippon.test:{port}") as client:
            assert client.get_info().limits.queue == 8
            for queue in (2, 3):
                new = ExitStack()
                new.enter_context(serving(host=f"127.0.0.{queue}", port=port, queue=queue))
                addresses[:] = [f"127.0.0.{queue}"]
                old.close()
                old.push(new)
                assert client.get_info().limits.queue == queue


def test_answers_close_their_connection_once_the_server_is_leaving():
    with serving(http_port=0) as server, http_connection(server) as connection:
        for header in (None, "close"):
            connection.request("POST", "/nippon.v1.AdvisorService/GetInfo", "{}", {"content-type": "application/json"})
            reply = connection.getresponse()
            assert (reply.status, bool(reply.read()), reply.headers["connection"]) == (200, True, header)
            server._health.leaving.set()


def test_the_unspecified_ipv6_address_takes_ipv4_too_on_every_port(monkeypatch):
    """The sockets are bound to IPv4's loopback as IPv6 writes it, which one for IPv6 alone would refuse."""
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    bind = socket.socket.bind
    monkeypatch.setattr(socket.socket, "bind", lambda self, place: bind(self, ("::ffff:127.0.0.1", place[1])))
    with serving(host="::", port=None, http_port=0, metrics_port=0) as server:
        for address, path in ((server.http_address, "/healthz"), (server.metrics_address, "/metrics")):
            with closing(http.client.HTTPConnection("127.0.0.1", int(address.rpartition(":")[2]))) as connection:
                connection.request("GET", path)
                assert connection.getresponse().status == 200
