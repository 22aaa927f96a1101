import gc
import weakref

from cogs.common.cards.upload import Upload


def test_an_upload_can_be_retried_and_is_then_freed_without_the_collector():
    gc.disable()
    try:
        file = Upload("a.json", b"{}").file()
        file.fp.close()  # As aiohttp does after each try.
        file.reset()
        assert file.fp.read() == b"{}"
        file.close()
        content = weakref.ref(file.fp)
        del file
        assert content() is None
    finally:
        gc.enable()
