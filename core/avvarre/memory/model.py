"""The embedding model: which one, fetching it, and running it. No hook imports this."""

from __future__ import annotations

import os
import shutil
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from avvarre import config, errors, extras, files, text, userdirs
from avvarre.project import Project
from avvarre.records import Json

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MAX_TOKENS = 256
_LAST_LATIN = "\u024f"


@dataclass(frozen=True)
class Choice:
    """The model that is to be used. `absent` says why it cannot be, and `cure` what to do about that."""

    name: str
    folder: str
    weights: str = ""
    dimensions: int = 0
    absent: str = ""
    cure: str = ""

    @property
    def key(self) -> str:
        """Tells vectors of this model from those of any other."""
        status = files.status(self.weights)
        return f"{self.name} {status.st_size if status else 0} {self.dimensions}"


def chosen(project: Project) -> Choice:
    """Returns the user's model, without loading it."""
    settings = config.load(project)
    name = os.environ.get("AVVARRE_EMBED_MODEL", "").strip() or settings.model or DEFAULT
    own = os.path.expanduser(name)
    folder = own if os.path.isabs(own) else os.path.join(userdirs.cache(), "models", text.slug(name, 100))
    weights = next((path for each in _WEIGHTS if os.path.isfile(path := os.path.join(folder, each))), "")
    size = os.environ.get("AVVARRE_EMBED_DIM", "").strip() or "0"
    absent = cure = ""
    if config.is_set("AVVARRE_LIGHT") or not settings.vectors:
        absent = "AVVARRE_LIGHT is set" if settings.vectors else "config.yaml turns vectors off"
    elif not extras.is_installed("vectors"):
        absent, cure = "the libraries for vectors are not installed", extras.cure("vectors")
    elif not (weights and os.path.isfile(os.path.join(folder, _TOKENIZER))):
        absent = f"{name} has no ONNX model and {_TOKENIZER}" if folder == own else f"{name} has not been fetched"
        cure = "Choose another folder." if folder == own else "Run `avvarre model fetch`."
    elif not size.isdecimal() or len(size) > 6:
        absent, cure = f"AVVARRE_EMBED_DIM is {size[:20]!r}", "Set it to a whole number, or unset it."
    else:
        return _failed.get(choice := Choice(name, folder, weights, int(size)), choice)
    return Choice(name, folder, weights, 0, absent, cure)


def fetch(project: Project) -> Json:
    """Downloads the model from Hugging Face, unless a working copy is there."""
    extras.require("vectors")
    choice = chosen(project)
    result = {"model": choice.name, "folder": choice.folder}
    try:
        return {**result, "status": "present", "dimensions": Model(choice).embed("test").size}
    except errors.UserError:
        if os.path.isabs(os.path.expanduser(choice.name)):
            raise
    draft = f"{choice.folder}.{text.random_id()}"
    try:
        weights = _download(choice.name, draft)
        dimensions = Model(Choice(choice.name, draft, weights)).embed("test").size
        shutil.rmtree(choice.folder, ignore_errors=True)
        os.rename(draft, choice.folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return {**result, "status": "fetched", "dimensions": dimensions}


def _download(name: str, folder: str) -> str:
    """Fetches a model's two files, and returns the path of its weights."""
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_VERBOSITY="error")
    import huggingface_hub
    from huggingface_hub import errors as hub_errors

    try:
        huggingface_hub.hf_hub_download(name, _TOKENIZER, local_dir=folder)
        for each in _WEIGHTS:
            try:
                return str(huggingface_hub.hf_hub_download(name, each, local_dir=folder))
            except hub_errors.EntryNotFoundError:
                continue
    except Exception as error:  # The hub's client raises its own errors and those of its HTTP library.
        reason = text.one_line(str(error), 200)
        raise errors.UserError(f"{name} could not be fetched ({reason}). Search works on keywords.") from None
    raise errors.UserError(f"{name} has no ONNX file ({', '.join(_WEIGHTS[:2])}). Choose a model that has.")


class Model:
    """A loaded model."""

    def __init__(self, choice: Choice) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read at the import.
        try:
            import onnxruntime
            import tokenizers

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = options.inter_op_num_threads = 1
            options.log_severity_level = 4
            self._session = onnxruntime.InferenceSession(choice.weights, options, ["CPUExecutionProvider"])
            tokenizer = tokenizers.Tokenizer.from_file(os.path.join(choice.folder, _TOKENIZER))
            tokenizer.truncation, tokenizer.padding = tokenizers.Truncation(_MAX_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._inputs = [each.name for each in self._session.get_inputs()]
            self._dimensions = choice.dimensions or None
            self._is_english = "all-minilm" in choice.name.lower()
            self.embed("test")
        except Exception as error:  # Both libraries raise plain exceptions for a damaged file.
            raise errors.UserError(f"{choice.folder} does not load ({text.one_line(str(error), 160)}).") from None

    def embed(self, passage: str) -> Vectors:
        """Returns a passage's vector, of length 1 or 0. One at a time is quicker than a padded batch."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text.well_formed(passage)).ids], dtype=np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        vector: Vectors = (output.mean(axis=0) if output.ndim == 2 else output)[: self._dimensions].astype(np.float32)
        letters = [char for char in passage if char.isalpha()] if self._is_english and not passage.isascii() else []
        if 2 * sum(char > _LAST_LATIN for char in letters) > len(letters):
            return np.zeros_like(vector)  # To this model, all texts in another script mean the same.
        return vector / np.float32(max(float(np.linalg.norm(vector)), 1e-9))


_loaded: dict[Choice, Model] = {}
_failed: dict[Choice, Choice] = {}
_loading = threading.Lock()


def any_loaded() -> bool:
    """Says whether this process has a model in memory."""
    return bool(_loaded)


def loaded(choice: Choice) -> Model | None:
    """Returns the model if this process has it in memory."""
    return _loaded.get(choice)


def load(choice: Choice) -> Model | None:
    """Returns the model, or None if it cannot be used. `chosen` then says why."""
    with _loading:
        if not choice.absent and choice not in _loaded and choice not in _failed:
            try:
                _loaded[choice] = Model(choice)
            except errors.UserError as error:
                why = str(error).rstrip(".")
                _failed[choice] = Choice(choice.name, choice.folder, absent=why, cure="Run `avvarre model fetch`.")
    return loaded(choice)
