"""A training run: rounds of sparring and learning, with a checkpoint after each."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random
from signal import SIG_IGN, SIGINT, signal
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from autograd.misc import flatten
from threadpoolctl import threadpool_limits

from sabacc_tui.games.sabacc.bots.master.network import PLAY, WORTH
from sabacc_tui.games.sabacc.training.learning import Adam, Loss, as_batch, learn, play_loss, worth_loss
from sabacc_tui.games.sabacc.training.model import Array, Model, network_file, new_model
from sabacc_tui.games.sabacc.training.sparring import Sparring, spar
from sabacc_tui.schema import BadFile
from sabacc_tui.storage.files import write_safely

# A round's hands are split into this many jobs whatever the cores, so that the result doesn't depend on them.
JOBS = 8


class Subject(NamedTuple):
    """One of the two networks, and how it is learnt."""

    shipped: Path
    loss: Loss
    straying: float


SUBJECTS = {"play": Subject(PLAY, play_loss, 0), "worth": Subject(WORTH, worth_loss, 0.3)}


class Run(NamedTuple):
    subject: str
    folder: Path
    from_shipped: bool
    rounds: int
    seed: str
    cores: int | None = None
    hands_a_job: int = 50

    @property
    def checkpoint(self) -> Path:
        return self.folder / f"{self.subject}.npz"

    @property
    def network(self) -> Path:
        return self.folder / SUBJECTS[self.subject].shipped.name

    @property
    def first_rate(self) -> float:
        """The learning rate, which falls evenly to 0. Trained weights need a gentler one."""
        return 0.0001 if self.from_shipped else 0.001


def train(run: Run) -> Iterator[tuple[int, list[float]]]:
    """Train, from the checkpoint if there is one. Yield each round's number, and its scores against `regular`."""
    subject = SUBJECTS[run.subject]
    weights, unflatten = flatten(list(new_model(_generator(run.seed), subject.shipped if run.from_shipped else None)))

    def as_model(weights: Array) -> Model:
        return Model(*unflatten(weights))

    adam, done = Adam(weights, np.zeros_like(weights), np.zeros_like(weights)), 0
    if run.checkpoint.exists():
        adam, done = _load(run, len(weights))
    trained = run.folder / PLAY.name
    fixed = new_model(_generator(run.seed), trained if trained.exists() else PLAY).network if subject.straying else None
    # The matrices are small, so threads would only take the cores from the workers.
    with threadpool_limits(1), get_context("spawn").Pool(run.cores, _start_worker) as pool:
        for number in range(done + 1, run.rounds + 1):
            model, seed = as_model(adam.weights), f"{run.seed}:{number}"
            job = partial(spar, Sparring(model, fixed or model.network, subject.straying), run.hands_a_job)
            results = pool.map(job, [f"{seed}:{part}" for part in range(JOBS)])
            batch = as_batch([decision for decisions, _ in results for decision in decisions])
            rate = run.first_rate * (1 - (number - 1) / run.rounds)
            learn(adam, as_model, batch, subject.loss, rate, _generator(seed))
            write_safely(run.network, network_file(as_model(adam.weights).network))
            _save(run, adam, number)
            yield number, [score for _, scores in results for score in scores]


def _save(run: Run, adam: Adam, rounds: int) -> None:
    archive = BytesIO()
    np.savez(archive, rounds=rounds, from_shipped=run.from_shipped, **vars(adam))
    write_safely(run.checkpoint, archive.getvalue())


def _load(run: Run, weights: int) -> tuple[Adam, int]:
    try:
        saved = np.load(BytesIO(run.checkpoint.read_bytes()))
        adam = Adam(saved["weights"].reshape(weights), saved["momentum"], saved["variance"], int(saved["steps"]))
        rounds, from_shipped = int(saved["rounds"]), bool(saved["from_shipped"])
    except (BadZipFile, EOFError, LookupError, ValueError):
        raise BadFile(
            run.checkpoint, "It is not a checkpoint of this network. Delete it, or choose another folder."
        ) from None
    if from_shipped != run.from_shipped:
        flag = "with" if from_shipped else "without"
        raise BadFile(run.checkpoint, f"It was begun {flag} --from-shipped. Resume it so, or choose another folder.")
    return adam, rounds


def _generator(seed: str) -> np.random.Generator:
    return np.random.default_rng(Random(seed).getrandbits(64))


def _start_worker() -> None:
    threadpool_limits(1)
    # Ctrl+C is the parent's to handle.
    signal(SIGINT, SIG_IGN)
