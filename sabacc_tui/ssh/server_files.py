"""The host's key, and the files that say who may come in."""

import os
from pathlib import Path

import asyncssh

from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import MEGABYTE, write_safely


def host_key(file: Path) -> asyncssh.SSHKey:
    if not file.exists():
        write_safely(file, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    if file.stat().st_mode & 0o077 and os.name == "posix":
        file.chmod(0o600)
    try:
        return asyncssh.import_private_key(file.read_bytes())
    except ValueError:
        cure = "Restore it from a backup, or delete it to make a new one, which players' ssh will warn about."
        raise BadFile(file, f"It isn't a private key without a passphrase. {cure}") from None


def read_text(file: Path) -> str:
    with file.open("rb") as stream:
        data = stream.read(MEGABYTE + 1)
    try:
        if len(data) <= MEGABYTE:
            return data.decode("utf-8-sig")
    except UnicodeError:
        pass
    raise BadFile(file, "It isn't UTF-8 text of under 1 MB. Check that it is the right file.")


def read_password(file: Path) -> str:
    if not (password := read_text(file).partition("\n")[0].strip()):
        raise BadFile(file, "Its first line is empty. Put the password there.")
    return password
