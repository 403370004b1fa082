"""How much the server accepts. `GET /systems` reports these, and docs/server.md lists them."""

HEADER_BYTES = 65_536
REQUEST_BYTES = 1_000_000
UPLOAD_BYTES = 50_000_000
CHARACTERS = 50_000  # of all the texts of a request, and of one sentence in a document
TEXTS = 1_000  # in a batch
ALTERNATIVES = 10
ALTERNATIVE_CHARACTERS = 5_000  # of a text that is to get alternatives
CORRECTION_CHARACTERS = 5_000
REQUESTS = 128  # in progress at once
HEADER_SECONDS = 10  # within which a request's headers must have come
BODY_SECONDS = 30  # that a client may keep silent in the middle of a request

SENTENCES = 100_000  # in a document
PAGE = 200  # sentences in one answer
DOCUMENTS = 200  # kept on the disk
OPEN_DOCUMENTS = 8  # finished ones that stay in memory
WORKING_DOCUMENTS = 2
WAITING_DOCUMENTS = 16  # including those being worked on
DOWNLOADS = 4  # being written at once
PDFS = 1  # being compiled at once
WAITING_PDFS = 8  # including those being compiled
RESULTS = 200  # of /translate_file, kept at once
RESULT_SECONDS = 3_600


def stated() -> dict[str, int]:
    return {name.lower(): value for name, value in globals().items() if name.isupper()}
