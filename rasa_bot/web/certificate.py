"""HTTPS, which browsers require before they lend a microphone to another machine."""

import hashlib
import ipaddress
import ssl
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from filelock import FileLock

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home

VALID_DAYS = 800  # Apple's devices refuse more than 825.


def _entry(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name.encode("idna").decode())


def _self_signed(names: Sequence[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(timezone.utc)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Uptake")])
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), x509.random_serial_number(), now - timedelta(1), now + timedelta(VALID_DAYS)
    )
    builder = builder.add_extension(x509.SubjectAlternativeName(map(_entry, names)), False)
    builder = builder.add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]), False)  # For Apple.
    certificate = builder.sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def own_certificate(names: Sequence[str]) -> Path:
    """Kept for the year, so that each browser is asked to accept it once."""
    digest = hashlib.sha256(" ".join(["serverAuth", *sorted(names)]).encode()).hexdigest()[:8]
    path = home() / f"certificate-{datetime.now():%Y}-{digest}.pem"
    with FileLock(home() / "certificate.lock"):
        path.touch(0o600)
        if not path.stat().st_size:
            path.write_bytes(_self_signed(names))
    return path


def public_part(path: Path) -> bytes:
    """Without the key, for a device on which the certificate is to be installed."""
    return x509.load_pem_x509_certificate(path.read_bytes()).public_bytes(serialization.Encoding.PEM)


def server_context(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise BadInput(f"{certificate}: this must be a certificate in PEM, with its key ({error.strerror})") from error
    return context
