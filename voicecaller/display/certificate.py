"""The display's certificate: a browser lends its microphone only to a page that came by HTTPS.

Each is signed by an authority whose key is thrown away at once. A phone that is told to trust
the authority therefore trusts this one certificate, and no other can be made.
"""

import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voicecaller.display.key import write_private
from voicecaller.errors import UserError

LIFE = timedelta(days=820)  # Apple's devices refuse more than 825.
_NOTICE = timedelta(days=30)
_CLOCK_ERROR = timedelta(days=2)
_NEITHER = dict.fromkeys(
    (
        *("digital_signature", "content_commitment", "key_encipherment", "data_encipherment"),
        *("key_agreement", "crl_sign", "encipher_only", "decipher_only"),
    ),
    False,
)


class Certificate:
    """Kept in one file with its key, so that a browser's warning is passed once."""

    def __init__(
        self,
        file: Path,
        hosts: frozenset[str],
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._file, self._now = file, now
        self._names = {name for host in hosts if (name := _alternative_name(host))}
        with suppress(OSError, ValueError, x509.ExtensionNotFound):
            self._load()
            if self._is_current():
                return
        try:
            self._renew()
        except OSError as error:
            raise UserError(
                f"Cannot keep the display's certificate in {file}: {error.strerror or error}. "
                "Free some space, or set VOICECALLER_HOME to another folder."
            ) from error

    @property
    def authority(self) -> bytes:
        """What a phone may be told to trust, in DER."""
        return self._authority.public_bytes(Encoding.DER)

    def context(self) -> ssl.SSLContext:
        """A caller may run for years, and a Pi learns the date only after it has started."""
        if not self._is_current():
            with suppress(OSError):  # On a full disk, the old one is better than none.
                self._renew()
        return self._context

    def _is_current(self) -> bool:
        own = self._own
        covered = own.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        is_in_date = own.not_valid_before_utc <= self._now() <= own.not_valid_after_utc - _NOTICE
        return is_in_date and self._names <= set(covered)

    def _renew(self) -> None:
        write_private(self._file, _issue(self._names, self._now() - _CLOCK_ERROR))
        self._load()

    def _load(self) -> None:
        self._own, self._authority = x509.load_pem_x509_certificates(self._file.read_bytes())
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(self._file)


def _alternative_name(host: str) -> x509.GeneralName | None:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host) if host.isascii() else None


def _issue(names: set[x509.GeneralName], start: datetime) -> bytes:
    """A key, its certificate and their authority, in PEM."""
    key, signer = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    issuer = _name(f"voicecaller {start + _CLOCK_ERROR:%Y-%m-%d %H:%M:%S}")

    def draft(subject: x509.Name, holder: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
        public, serial = holder.public_key(), x509.random_serial_number()
        return (
            x509.CertificateBuilder(issuer, subject, public, serial)
            .not_valid_before(start)
            .not_valid_after(start + LIFE)
            .add_extension(x509.BasicConstraints(holder is signer, None), critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        )

    authority = draft(issuer, signer).add_extension(
        x509.KeyUsage(key_cert_sign=True, **_NEITHER), critical=True
    )
    own = draft(_name("voicecaller display"), key)
    for extension in (
        x509.SubjectAlternativeName(names),
        x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
    ):
        own = own.add_extension(extension, critical=False)
    chain = (each.sign(signer, hashes.SHA256()) for each in (own, authority))
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + b"".join(certificate.public_bytes(Encoding.PEM) for certificate in chain)


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])
