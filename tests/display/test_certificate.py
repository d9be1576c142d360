import contextlib
import ssl
import stat
from datetime import UTC, datetime, timedelta
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest
from cryptography import x509

from voicecaller.display.certificate import LIFE, Certificate
from voicecaller.display.server import Display
from voicecaller.errors import UserError

HOSTS = frozenset({"192.168.1.20", "bingo.local", "küche"})


@pytest.fixture
def file(tmp_path):
    return tmp_path / "certificate.pem"


def fetch(url, context=None):
    with build_opener(ProxyHandler({}), HTTPSHandler(context=context)).open(url) as response:
        return response.read()


def test_one_port_serves_the_plain_link_and_a_secure_one_that_a_phone_can_trust(file):
    with contextlib.closing(Display("0", print, certificate_file=file)) as display:
        plain = display.url.replace("https:", "http:")
        trusting = ssl.create_default_context(cadata=fetch(f"{plain}voicecaller.crt"))
        trusting.verify_flags |= ssl.VERIFY_X509_STRICT
        assert fetch(display.url, trusting) == fetch(plain)


def test_it_meets_apples_terms_and_its_one_key_is_for_the_owner_alone(file):
    Certificate(file, HOSTS)
    own, _ = x509.load_pem_x509_certificates(file.read_bytes())
    assert own.not_valid_after_utc - own.not_valid_before_utc <= timedelta(days=825)
    purposes = own.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(purposes) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert not own.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert file.read_text().count("BEGIN PRIVATE KEY") == 1
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_it_is_kept_until_the_address_changes_or_it_is_damaged(file):
    first = Certificate(file, HOSTS).authority
    assert Certificate(file, HOSTS).authority == first
    moved = Certificate(file, HOSTS | {"10.0.0.2"}).authority
    assert moved != first
    file.write_bytes(file.read_bytes()[100:])
    assert Certificate(file, HOSTS).authority != moved


@pytest.mark.parametrize("wait", [LIFE - timedelta(days=10), timedelta(days=-10)], ids=str)
def test_it_is_renewed_while_running_if_it_is_about_to_expire_or_not_yet_valid(file, wait):
    now = datetime.now(UTC)
    certificate = Certificate(file, HOSTS, lambda: now)
    first = certificate.context()
    assert certificate.context() is first
    now += wait
    assert certificate.context() is not first


def test_a_folder_that_cannot_be_written_is_named(file):
    file.touch()
    with pytest.raises(UserError, match="VOICECALLER_HOME"):
        Certificate(file / "inside", HOSTS)
