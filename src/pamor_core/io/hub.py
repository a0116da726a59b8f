"""Files of a pinned revision on Hugging Face, fetched into a folder that works offline."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pamor_core.errors import PamorError


@dataclass(frozen=True)
class HubFiles:
    repository: str
    revision: str  # a commit
    paths: tuple[str, ...]  # in the repository

    def download(self, folder: Path, patience: float) -> None:
        """Each file arrives whole or not at all, under its own name. The hub has `patience` s to answer."""
        import huggingface_hub as hub

        try:
            # A download retries for minutes, so first ask once whether the hub is there.
            url = hub.hf_hub_url(self.repository, self.paths[0], revision=self.revision)
            hub.get_hf_file_metadata(url, timeout=patience)
            folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder) as scratch:
                for path in self.paths:
                    fetched = hub.hf_hub_download(self.repository, path, revision=self.revision, local_dir=scratch)
                    Path(fetched).replace(folder / Path(path).name)
        except Exception as error:  # the client's errors come from several libraries
            cause = str(error).split("\n")[0]
            raise PamorError(f"{self.repository} cannot be fetched from Hugging Face ({cause})") from error
