"""Pixel-art pictures of space."""

import secrets
from dataclasses import dataclass, field
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from starboard import _starboard


@dataclass(frozen=True, eq=False)
class Galaxy:
    """A picture, which shows itself in a notebook. `pixels` is rows, columns and RGBA."""

    seed: int
    png: bytes = field(repr=False)
    pixels: NDArray[np.uint8] = field(repr=False)

    def save(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """Writes the PNG. A file that is there needs `replace`, unless it is a picture that
        Starboard made and nobody has changed."""
        _starboard.write_file(path, self.png, replace)

    def _repr_png_(self) -> bytes:
        return self.png


def galaxy(
    seed: int | None = None,
    *,
    size: tuple[int, int] = (500, 500),
    style: str | None = None,
    palette: str | None = None,
    pixel: int | None = None,
    tile: bool = False,
    transparent: bool = False,
) -> Galaxy:
    """Draws what `starboard galaxy` does with the same options. `size` is width and height."""
    seed = secrets.randbits(32) if seed is None else seed
    width, height = size
    png, rgba = _starboard.galaxy(seed, (width, height), style, palette, pixel, (tile, transparent))
    return Galaxy(seed, png, np.frombuffer(rgba, np.uint8).reshape(height, width, 4))
