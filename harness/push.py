"""A push service on loopback, the devices that it serves, and a server whose every push goes there.

It speaks TLS under the real services' names, checks each signature with `cryptography` and decrypts
with `http_ece`. The server signs with PyJWT and encrypts with `webpush`.
"""

import asyncio
import base64
import datetime
import json
import os
import secrets
import ssl
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from goldener_drache.server.push import sender
from goldener_drache.service.ports import Clock
from harness.clients import ThreadServer

HOSTS = ["fcm.googleapis.com", "web.push.apple.com"]
HANGS = None  # in place of a status


class Device:
    """One subscription. `status` is what the service answers for it."""

    def __init__(self, host):
        self.path, self.status = f"/send/{secrets.token_hex(8)}", 201
        self.server_key = None  # that it subscribed with
        self.asked, self.received = 0, []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.endpoint = f"https://{host}{self.path}"
        self.keys = {"p256dh": _encoded(public), "auth": _encoded(self._auth)}

    def take(self):
        """What has arrived since the last time."""
        news, self.received = self.received, []
        return news

    def titles(self):
        return [message["notification"]["title"] for message in self.take()]

    def receive(self, headers, body):
        signed = dict(part.split("=") for part in headers["Authorization"][6:].split(", "))
        assert (headers["Authorization"][:6], signed["k"]) == ("vapid ", self.server_key)
        text, _, signature = signed["t"].rpartition(".")
        r, s = (int.from_bytes(_decoded(signature)[at : at + 32]) for at in (0, 32))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(signed["k"]))
        key.verify(utils.encode_dss_signature(r, s), text.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(_decoded(text.split(".")[1]))
        assert claims["aud"] + self.path == self.endpoint
        assert time.time() < claims["exp"] <= time.time() + 86_400
        assert claims["sub"].startswith("mailto:")
        assert "localhost" not in claims["sub"]
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        assert len(body) <= 4096
        self.headers = headers
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.received.append(json.loads(plain))


class PushService:
    def __init__(self, folder):
        self.certificate, self.faults = str(folder / "push.pem"), []
        self._devices, self._closing = {}, threading.Event()
        _write_certificate(folder / "push.pem")
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status = service._answer(self.path, self.headers, body)
                with suppress(OSError):
                    self.send_response(status)
                    self.send_header("Location", f"https://{HOSTS[0]}/elsewhere")
                    self.end_headers()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self._server = Server(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)

    def new_device(self, host=HOSTS[0]):
        device = Device(host)
        self._devices[device.path] = device
        return device

    def _answer(self, path, headers, body):
        try:
            device = self._devices[path]
            status = device.status
            if status == 201:
                device.receive(headers, body)
            device.asked += 1
        except Exception as fault:
            self.faults.append(fault)
            return 400
        if status is HANGS:
            self._closing.wait()
        return status or 503

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.faults == []


class OnLoopback(httpx.AsyncHTTPTransport):
    """Resolves every name to the push service on loopback. The certificate must still fit it."""

    def __init__(self, port, certificate):
        super().__init__(verify=ssl.create_default_context(cafile=certificate))
        self._port = port

    async def handle_async_request(self, request):
        url = request.url.copy_with(host="127.0.0.1", port=self._port)
        named = {"sni_hostname": request.url.host}
        resolved = httpx.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=named
        )
        return await super().handle_async_request(resolved)


def redirect(port, certificate, patch=setattr):
    """Have every server that starts in this process send its notifications to that port."""
    real = getattr(sender.Sender, "func", sender.Sender)
    patch(sender, "Sender", partial(real, transport=OnLoopback(port, certificate)))


class MovedClock:
    """The time of day for every server in this process. It stands until a test changes `now`."""

    def __init__(self, patch=setattr):
        self.now = float(round(time.time()))
        patch(Clock, "now", lambda _: self.now)


class PushingServer(ThreadServer):
    """It sends only when `deliver` is called, so that a test knows when all has arrived."""

    def __init__(self, database, service, patch, **settings):
        super().__init__(database, **settings)
        self.service, self._patch = service, patch

    def __enter__(self):
        redirect(self.service.port, self.service.certificate, self._patch)
        super().__enter__()
        notifier = self.site.notifier
        self.send_due, notifier.send_due = notifier.send_due, partial(asyncio.sleep, 0)
        return self

    def deliver(self):
        async def all_that_is_due():
            while await self.send_due() or (under_way := self.site.notifier.under_way):
                await asyncio.wait(under_way)

        self.call(all_that_is_due())


def _write_certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "A test's push service")])
    day = datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([*map(x509.DNSName, HOSTS)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + certificate.public_bytes(pem))


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")
