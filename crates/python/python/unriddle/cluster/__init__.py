"""Work that outgrows one machine, on a Dask cluster. It needs the extra `unriddle[cluster]`.

`batch` answers a file of requests, `book` builds a Connect-4 opening book, and `tiles` finds one
board's shortest solution. Each saves its answers as they come, and the same call goes on where an
earlier one stopped. These options are shared:

scheduler: A scheduler's address, or a Dask client or cluster. Without it, one is started on
    this machine. Its workers import the main module, so a script makes the call under
    `if __name__ == "__main__":`.
workers: How many processes that local cluster has; one for each core unless told.
memory_limit: For the tables of each worker. The default is half of what Dask allows it.

Progress goes to the logger `unriddle.cluster`.
"""

from ._batch import batch
from ._book import Book, book
from ._tiles import tiles

__all__ = ["Book", "batch", "book", "tiles"]

for _exported in (Book, batch, book, tiles):
    _exported.__module__ = __name__
