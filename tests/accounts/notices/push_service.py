"""A local stand-in for a push service, and browsers that decrypt what it is sent by following RFC 8291 themselves."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        device.pushes.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(device.status)
        self.send_header("Location", self.path)
        self.end_headers()

    def log_message(self, *_):
        pass


def derive(secret, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(secret)


class Device:
    """`status` is what its push service answers."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(self.public), "auth": urlsafe_base64_encode(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.pushes, self.status = [], 201

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        secret = derive(shared, self.auth, b"WebPush: info\0" + self.public + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        padded = AESGCM(key).decrypt(derive(secret, salt, b"Content-Encoding: nonce\0", 12), sealed, None)
        assert len(body) <= 4096 and padded.rstrip(b"\0").endswith(b"\2")
        return json.loads(padded.rstrip(b"\0")[:-1])

    @property
    def alerts(self):
        return [self.decrypt(body) for _, body in self.pushes]


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.devices = f"http://127.0.0.1:{self.server_port}", {}

    def device(self, api=None):
        """A new browser, in which the user of that API client has turned alerts on."""
        path = f"/send/{len(self.devices)}"
        self.devices[path] = device = Device(self.origin + path)
        assert api is None or api.post("/api/alerts/", device.subscription).status_code == 200
        return device


@contextmanager
def local_push_service(settings, monkeypatch):
    with PushService() as service:
        settings.PUSH_SERVICES = [service.origin]
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        yield service
        service.shutdown()
