"""Running and fetching ONNX models."""

import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path

# Set before either library loads: one reports usage to its maker, the other starts threads that we have no cores for.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

import onnxruntime

# A repository's `main` moves, and a newer export may have other inputs.
REVISIONS = {
    "onnx-community/moonshine-base-ONNX": "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
}


class ModelUnavailable(RuntimeError):
    """A model cannot be fetched or loaded; the message says what to do."""


def open_model(path: Path, read: Callable[[Path], str | bytes] = str) -> onnxruntime.InferenceSession:
    """One thread for each call: the other core is listening, or serving another learner."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(read(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise ModelUnavailable(
            f"The model file {path} is missing or damaged. Delete it if it was downloaded, or else reinstall Uptake."
        ) from error


def weighed(evidence: Sequence[float], weights: Sequence[float]) -> float:
    """The chance that a logistic regression gives."""
    return round(1 / (1 + math.exp(-sum(x * weight for x, weight in zip(evidence, weights, strict=True)))), 3)


def fetch(repository: str, name: str) -> Path:
    """A file from Hugging Face. The network is used only if the file is not here yet."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name, revision=REVISIONS[repository]), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name, revision=REVISIONS[repository]))
    except Exception as error:  # Its errors come from the disk and from whichever HTTP library it uses.
        raise ModelUnavailable(
            f"Could not download {repository} from huggingface.co. The first start needs the internet: "
            f"connect, and start again. ({type(error).__name__})"
        ) from error
