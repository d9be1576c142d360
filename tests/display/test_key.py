import pytest

from voicecaller.display.key import link_key


def test_without_a_file_every_run_has_its_own_key():
    assert len({link_key(None) for _ in range(100)}) == 100


def test_a_kept_key_lasts_and_only_its_owner_can_read_it(tmp_path):
    file = tmp_path / "new folder" / "key"
    assert link_key(file) == link_key(file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert list(file.parent.iterdir()) == [file]


def test_a_version_1_file_opens(tmp_path):
    (tmp_path / "key").write_text('{"version": 1, "key": "abcdefghij-klmnopqrs_t"}')
    assert link_key(tmp_path / "key") == "abcdefghij-klmnopqrs_t"


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b"[]", b'{"version": 1, "key": "bingo"}'])
def test_a_damaged_or_guessable_key_is_replaced(damage, tmp_path):
    (tmp_path / "key").write_bytes(damage)
    key = link_key(tmp_path / "key")
    assert len(key) == 22
    assert link_key(tmp_path / "key") == key


def test_a_later_releases_file_is_left_alone(tmp_path):
    (tmp_path / "key").write_text('{"version": 2}')
    assert link_key(tmp_path / "key")
    assert (tmp_path / "key").read_text() == '{"version": 2}'


def test_a_file_that_cannot_be_written_does_not_stop_play(tmp_path):
    (tmp_path / "not a folder").touch()
    assert len(link_key(tmp_path / "not a folder" / "key")) == 22
