"""A game's stored records: parsed when first asked for, and compared afterwards to find what changed."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import from_json

from rules.base import names
from rules.base.model import Model
from rules.state.actors import Figure, Listed
from rules.state.stored import patches, spares
from rules.state.stored.index import Index, Keys, differing

M = TypeVar("M", bound=Model)
F = TypeVar("F", bound=Figure)
L = TypeVar("L", bound=Listed)
_UNJOURNALED = ("meta", "aside:")


class Records:
    """Keys are `kind` or `kind:id`. `meta` and the kind `aside` (drafts, open questions) are never undone."""

    def __init__(self, stored: Mapping[str, str], index: dict[str, Any] | None = None) -> None:
        """`index` is for `listed`, and may be handed on from one action to the next."""
        self.final = False  # they have had their last checkpoint, and are now only looked at
        self._stored = stored
        self.index = {} if index is None else index
        self._texts = dict(stored)
        self._parsed: dict[str, Model | None] = {}
        self._read_back: dict[str, Model] = {}  # from the texts of those that changed
        self._written: set[str] | None = set()  # keys whose texts may have changed; None: any
        self._keys: Keys | None = None  # until one comes or goes

    def get(self, key: str, model: type[M]) -> M | None:
        if type(found := self._parsed.get(key)) is model:
            return found
        if key not in self._parsed and key in self._texts:
            text = self._texts[key]
            spare = spares.take(text)
            try:
                self._parsed[key] = spare if type(spare) is model else model.model_validate_json(text)
            except ValidationError as error:
                raise RuntimeError(f"the stored record {key} does not fit its schema") from error
        found = self._parsed.get(key)
        return found if found and isinstance(found, model) else None

    def put(self, key: str, record: Model) -> None:
        self._parsed[key] = record
        self._keys = None

    def put_newest(self, kind: str, id: str, record: Model, most: int) -> None:
        """Keep it, and let go of the oldest of its kind beyond `most`."""
        self.put(f"{kind}:{id}", record)
        for key in self.keys(kind)[:-most]:
            self.drop(key)

    def drop(self, key: str) -> None:
        self._parsed[key] = None
        self._keys = None

    def keys(self, kind: str) -> list[str]:
        """In the order of their making, where ids are numbers."""
        if self._keys is None:
            self._keys = self._keys_now()
        return self._keys[kind]

    def _keys_now(self) -> Keys:
        """Those of the last action, if they are the same."""
        present = {**self._texts, **self._parsed}
        for key, record in self._parsed.items():
            if record is None:
                del present[key]
        keys: Keys | None = self.index.get("keys")
        if keys is None or keys.stored != list(present):
            keys = self.index["keys"] = Keys(list(present))
        return keys

    def each(self, kind: str, model: type[M]) -> list[M]:
        keys = self.keys(kind)
        return [record for key in keys if (record := self.get(key, model))] if keys else []

    def glance(self, kind: str, model: type[M]) -> list[M]:
        """As `each`, but only to read: one that is not loaded is shared with other actions, and never compared."""
        if not (keys := self.keys(kind)):
            return []
        earlier: dict[str, M] = self.index.get(f"{kind}:whole", {})
        texts = (self._texts[key] for key in keys if key not in self._parsed)
        shared = self.index[f"{kind}:whole"] = {t: earlier.get(t) or model.model_validate_json(t) for t in texts}
        return [cast("M", self._parsed[key]) if key in self._parsed else shared[self._texts[key]] for key in keys]

    def listed(self, kind: str, listing: type[L], model: type[M]) -> list[L | M]:
        """Each record's line in the index, which has a few of its fields. One that is loaded stands for itself."""
        if not (keys := self.keys(kind)):
            return []
        if all(map(self._parsed.__contains__, keys)):
            return [cast("M", self._parsed[key]) for key in keys]
        lines: dict[str, Any] = self._indexed(kind, listing).lines | self._parsed
        return list(map(lines.__getitem__, keys))

    def called(self, kind: str, listing: type[L], model: type[F], name: str) -> list[L | F]:
        """Those of `listed` whose whole name this is."""
        index, spelt = self._indexed(kind, listing), names.spelling(name)
        others = [index.lines[key] for key in index.called.get(spelt, ()) if key not in self._parsed]
        return [*(one for one in self.touched(model) if names.spelling(one.name) == spelt), *others]

    def _indexed(self, kind: str, listing: type[L]) -> Index[L]:
        index: Index[L] = self.index.get(kind) or self.index.setdefault(kind, Index(kind, listing))
        index.catch_up(self._texts)
        return index

    def texts(self, kind: str) -> tuple[str, ...]:
        """Unparsed, as of the last checkpoint."""
        keys = self.keys(kind)
        return tuple(self._texts[key] for key in keys if key in self._texts) if keys else ()

    def touched(self, model: type[M]) -> list[M]:
        return [record for record in self._parsed.values() if isinstance(record, model)]

    def checkpoint(self) -> patches.Patch:
        """What changed since the last checkpoint."""
        self.keep_unjournaled()
        patch: patches.Patch = []
        for key, record in self._parsed.items():
            if key.startswith(_UNJOURNALED):
                continue
            before = self._texts.get(key)
            after = record.model_dump_json(exclude_none=True) if record else None
            if before == after:
                continue
            changes = list(patches.between(before and from_json(before), after and from_json(after), [key]))
            # Fields that a later release added, still at their defaults, are no change: old undos must still fit.
            only_added = all(old is None for _, old, _ in changes)
            if record and before and only_added and record.model_validate_json(before) == record:
                continue
            self._keep(key, record, after)
            patch += changes
        return patch

    def keep_unjournaled(self) -> None:
        """A checkpoint of only those records that are never undone."""
        for key, record in self._parsed.items():
            if key.startswith(_UNJOURNALED):
                text = record.model_dump_json(exclude_none=True) if record else None
                if text != self._texts.get(key):
                    self._keep(key, record, text)

    def _keep(self, key: str, record: Model | None, text: str | None) -> None:
        if self._written is not None:
            self._written.add(key)
        if record and text:
            # Assignment is not validated, and a record that cannot be read back must never be saved.
            self._read_back[key] = record.model_validate_json(text)
            self._texts[key] = text
        else:
            del self._texts[key]

    def revert(self, steps: list[patches.Patch]) -> patches.Patch:
        """Undo these steps, the last first. Records fetched before this are stale. Gives the change made."""
        keys = {path[0] for step in steps for path, _, _ in step}
        before = {key: from_json(self._texts[key]) for key in keys if key in self._texts}
        after = {key: from_json(self._texts[key]) for key in before}
        for step in reversed(steps):
            patches.revert(after, step)
        for key in keys:
            self._parsed.pop(key, None)
            self._read_back.pop(key, None)
            self._texts.pop(key, None)
        self._texts |= {key: json.dumps(record) for key, record in after.items()}
        self._keys = None
        self._written = None
        return list(patches.between(before, after, []))

    def snapshot(self) -> dict[str, str]:
        """Every record, as of the last checkpoint."""
        return dict(self._texts)

    def replace(self, texts: Mapping[str, str]) -> None:
        """Records fetched before this are stale."""
        self._texts = dict(texts)
        self._read_back = {}
        self._parsed = {}
        self._keys = None
        self._written = None

    def unload(self) -> None:
        """Go back to the last checkpoint's texts. Records fetched before this are stale."""
        self.replace(self._texts)

    def let_go(self) -> None:
        """Leave the records as spares, if they are `final`. Records fetched before this must not be used."""
        if not self.final:
            return
        held = self._parsed | self._read_back
        spares.give({self._texts[key]: record for key, record in held.items() if record and key in self._texts})
        self._parsed = {}
        self._read_back = {}

    def changes(self) -> dict[str, str | None]:
        """What to save, as of the last checkpoint. None: delete."""
        keys = differing(self._stored, self._texts) if self._written is None else self._written
        return {key: text for key in sorted(keys) if (text := self._texts.get(key)) != self._stored.get(key)}


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> patches.Patch:
    """Between two snapshots, in what an undo covers."""
    changed = (key for key in {**before, **after} if before.get(key) != after.get(key))
    return [
        change
        for key in changed
        if not key.startswith(_UNJOURNALED)
        for change in patches.between(from_json(before.get(key, "null")), from_json(after.get(key, "null")), [key])
    ]
