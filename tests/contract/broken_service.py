"""`knockhouse`, with one field of one reply misspelt on purpose."""

from gevent import monkey

monkey.patch_all()

from knockhouse.api import application  # noqa: E402
from knockhouse.cli import main  # noqa: E402

if __name__ == "__main__":
    encode = application.encode
    application.encode = lambda reply: encode(reply).replace(b'"strength":', b'"strenght":')
    main()
