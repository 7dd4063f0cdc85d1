"""Who played on the server in `saves/release-2/`, and how to log in as them. The keys and codes guard nothing else."""

import hashlib
from typing import NamedTuple

import asyncssh

# What comes before the 32-byte seed in an Ed25519 private key, as PKCS #8 encodes it (RFC 8410).
_BEFORE_THE_SEED = bytes.fromhex("302e020100300506032b657004220420")


class Person(NamedTuple):
    name: str
    id: str
    # Only a guest has one.
    code: str = ""

    @property
    def login(self):
        return self.code or self.name

    @property
    def key(self):
        """None for a guest. Anyone else's seed is the SHA-256 of their name."""
        if self.code:
            return None
        return asyncssh.import_private_key(_BEFORE_THE_SEED + hashlib.sha256(self.name.encode()).digest())


# Rated by one knockout, which Cal won. They are in the second hand of another, at Ana's table, and it is Cal's draw.
ANA = Person("Ana", "key-129a06d03d28e547a65d2213")
BEN = Person("Ben", "key-2b3e2bae3ec39952f85d7558")
CAL = Person("Cal", "guest-e68fd885a355ec87be99d9b6", "nwd75-7umkj")
# Dee's table is public and in its second hand, at her draw. Eli left after the first, with 294 credits. Gus is muted.
DEE = Person("Dee", "key-5d152cb70e41f9552ed6fada")
ELI = Person("Eli", "guest-a504b827e12f44541866dc0c", "7k86q-s6vq3")
GUS = Person("Gus", "guest-775f4a1c63834a5ba930c436", "sbhq4-4mqbg")
# Alone with bots at a private table of Denon Rules. She also has a solo save of Spike, and solved a daily puzzle.
FAY = Person("Fay", "key-71ca7ab54c4ec76c66e5558b")
# Banned.
HAL = Person("Hal", "key-03b3d4eeb299a4695f2fc8e7")
# Never pressed a key, so she has no folder and is known from `passing.toml` alone.
IVY = Person("Ivy", "guest-6dd2ee0c3dbf770708359af2", "4y6r2-mw3sa")

EVERYONE = (ANA, BEN, CAL, DEE, ELI, FAY, GUS, HAL, IVY)
PRIVATE_TABLE_CODE = "HAXKUX"
