"""Questions on hierarchical clustering and dendrograms, with exact keys."""

import pkgutil

__version__ = "0.1.0"

# In a checkout, this finds the `tui` and `question_templates` of the installed copy.
__path__ = pkgutil.extend_path(__path__, __name__)
