"""Shows a room in a notebook."""

from dataclasses import dataclass, field
from html import escape
from urllib.parse import quote

# In CSS pixels: the default world is 16:9, and a notebook's column about 800 wide.
DEFAULT_HEIGHT = 480


@dataclass(frozen=True)
class Embed:
    page: str
    height: int = DEFAULT_HEIGHT
    view_key: str | None = field(default=None, repr=False)

    def _repr_html_(self) -> str:
        fragment = f"#key={quote(self.view_key, safe='')}" if self.view_key else ""
        return (
            f'<iframe src="{escape(f"{self.page}?embed{fragment}")}" title="Weft room" allowfullscreen '
            f'style="width: 100%; height: {int(self.height)}px; border: 0"></iframe>'
            f'<p><small><a href="{escape(self.page + fragment)}" target="_blank" rel="noopener">'
            f"{escape(self.page)}</a> shows here if its server allows this notebook's origin, "
            "as with <code>weft --allow-origin http://localhost:8888</code>.</small></p>"
        )
