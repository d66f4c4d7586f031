import ssl
import subprocess
from contextlib import nullcontext

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from nippon.api import Client, Tls, read_token
from nippon.engine import NipponError
from nippon.server import Settings
from tests.server.support import OPENING_POSITION, post, program, refusal, serving

CURVE = "ec -pkeyopt ec_paramgen_curve:"
OTHER_KEYS = {"rsa": "rsa:2048", "p384": f"{CURVE}P-384", "p521": f"{CURVE}P-521", "ed25519": "ed25519"}


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    """A folder with self-signed certificates and their keys: server, client, stranger and those of other kinds."""
    folder = tmp_path_factory.mktemp("pem")
    for name, key in (dict.fromkeys(("server", "client", "stranger"), f"{CURVE}P-256") | OTHER_KEYS).items():
        command = f"req -x509 -newkey {key} -nodes -days 2 -subj /CN={name}"
        command += f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
        subprocess.run([program("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


def code_of(server, **options):
    with Client(server.address, retries=False, **options) as client:
        try:
            client.get_info()
        except NipponError as error:
            return error.code.name
    return "OK"


def test_tls_admits_clients_that_trust_the_server(pem):
    with serving(tls_cert=pem / "server.pem", tls_key=pem / "server.key", token="secret") as server:
        assert code_of(server, tls=Tls(ca=pem / "server.pem"), token="secret") == "OK"
        assert code_of(server, tls=Tls(ca=pem / "server.pem")) == "UNAUTHENTICATED"
        assert code_of(server, tls=Tls(ca=pem / "stranger.pem"), token="secret") == "UNAVAILABLE"
        assert code_of(server, token="secret") == "UNAVAILABLE"


def test_mutual_tls_admits_only_known_clients(pem):
    ca = pem / "server.pem"
    with serving(tls_cert=ca, tls_key=pem / "server.key", tls_client_ca=pem / "client.pem") as server:
        assert code_of(server, tls=Tls(ca, pem / "client.pem", pem / "client.key")) == "OK"
        assert code_of(server, tls=Tls(ca, pem / "stranger.pem", pem / "stranger.key")) == "UNAVAILABLE"
        assert code_of(server, tls=Tls(ca)) == "UNAVAILABLE"


def test_the_http_port_has_the_same_tls(pem):
    def status_as(name):
        context = ssl.create_default_context(cafile=pem / "server.pem")
        if name:
            context.load_cert_chain(pem / f"{name}.pem", pem / f"{name}.key")
        try:
            return post(server, "AdvisorService/GetInfo", {"a": "b" * 100_000} if name else {}, tls=context).status
        except OSError:
            return None

    files = {"tls_cert": pem / "server.pem", "tls_key": pem / "server.key"}
    with serving(http_port=0, **files) as server:
        assert status_as(None) == 200
        with pytest.raises(ConnectionError):
            post(server, "AdvisorService/GetInfo")
    with serving(http_port=0, **files, tls_client_ca=pem / "client.pem") as server:
        assert [status_as(name) for name in ("client", "stranger", None)] == [400, None, None]


def test_the_client_trusts_the_authorities_of_ssl_cert_file(pem, monkeypatch):
    monkeypatch.delenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", raising=False)
    with serving(tls_cert=pem / "server.pem", tls_key=pem / "server.key") as server:
        for name, expected in (("server", "OK"), ("stranger", "UNAVAILABLE")):
            monkeypatch.setenv("SSL_CERT_FILE", str(pem / f"{name}.pem"))
            assert code_of(server, tls=Tls()) == expected
        assert code_of(server, tls=Tls(ca=pem / "server.pem")) == "OK"


@pytest.mark.parametrize("name", OTHER_KEYS)
def test_a_certificate_is_refused_at_the_start_just_if_no_client_could_use_it(pem, name, monkeypatch):
    cert, key = pem / f"{name}.pem", pem / f"{name}.key"
    with monkeypatch.context() as unchecked:
        unchecked.setattr("nippon.api.secrets._KEY_KINDS", [b""])
        with serving(tls_cert=cert, tls_key=key) as server:
            works = code_of(server, tls=Tls(ca=cert)) == "OK"
    assert works == (name in ("rsa", "p384"))
    outcome = nullcontext() if works else pytest.raises(NipponError, match="use RSA, or ECDSA on P-256 or P-384")
    with outcome, serving(tls_cert=cert, tls_key=key):
        pass


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"tls_cert": "server.pem"}, "both --tls-cert and --tls-key"),
        ({"tls_client_ca": "client.pem"}, "--tls-client-ca needs"),
        ({"tls_cert": "server.pem", "tls_key": "client.key"}, "client.key: expected the private key of"),
        ({"tls_cert": "server.key", "tls_key": "server.pem"}, "server.key: expected certificates in PEM"),
        ({"tls_cert": "gone.pem", "tls_key": "server.key"}, "gone.pem: cannot read it"),
    ],
)
def test_faulty_tls_files_are_named(pem, files, expected):
    with pytest.raises(NipponError, match=expected), serving(**{key: pem / name for key, name in files.items()}):
        pass


def test_everything_but_health_needs_the_token():
    with serving(token="secret") as server, Client(server.address) as client:
        assert [code_of(server, token=token) for token in ("secret", "secre", "secrets")] == [
            "OK",
            "UNAUTHENTICATED",
            "UNAUTHENTICATED",
        ]
        for call in (client.suggest, client.analyze, client.get_position):
            assert refusal(call, OPENING_POSITION).code == grpc.StatusCode.UNAUTHENTICATED
        with grpc.insecure_channel(server.address) as channel:
            health = health_pb2_grpc.HealthStub(channel).Check(
                health_pb2.HealthCheckRequest(service="nippon.v1.RulesService")
            )
            assert health.status == health.SERVING
            with pytest.raises(grpc.RpcError) as caught:
                ProtoReflectionDescriptorDatabase(channel).get_services()
            assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_token_file_reads_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "token").write_bytes("secret \r\n".encode(encoding))
    assert read_token(tmp_path / "token") == "secret"


@pytest.mark.parametrize("token", ["", " \n", "two secrets"])
def test_an_unusable_token_stops_the_server_rather_than_opening_it(token):
    with pytest.raises(NipponError, match="a token must be one word") as caught, serving(token=token):
        pass
    assert "secret" not in str(caught.value) + repr(Settings(token=token))


def test_listening_beyond_loopback_unprotected_is_warned_of(pem, caplog, monkeypatch):
    assert [Settings(host=host).exposure() for host in ("127.0.0.1", "::1", "[::1]", "localhost")] == [None] * 4
    assert "no TLS or token" in Settings(host="0.0.0.0").exposure()
    assert "unencrypted" in Settings(host="::", token="secret").exposure()
    assert Settings(host="0.0.0.0", tls_cert=pem / "server.pem", tls_key=pem / "server.key").exposure() is None
    monkeypatch.setattr("nippon.server.settings.is_loopback", lambda host: False)  # a test listens on loopback only
    with serving():
        assert "no TLS or token" in caplog.text
