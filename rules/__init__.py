"""The games themselves: synchronous, with no Discord, SQL, wall clock or global random state."""

import sys

from rules.released.finder import Finder

sys.meta_path.insert(0, Finder())
