"""Seeded randomness that is the same on every platform and in every version of Python."""

from hashlib import blake2b

from trainer.maths.library.draws import Below


def seeded(label: str) -> Below:
    """Handed-out seeds depend on this arithmetic, so it must never change."""
    pool = block = 0
    size = 1

    def below(limit: int) -> int:
        nonlocal pool, size, block
        while size >> 40 < limit:  # forty spare bits make the bias immeasurable
            digest = blake2b(f"{label}\n{block}".encode(), digest_size=32).digest()
            pool, size, block = pool << 256 | int.from_bytes(digest), size << 256, block + 1
        pool, drawn = divmod(pool, limit)
        size //= limit
        return drawn

    return below
