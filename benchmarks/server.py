"""Load the server with short requests, a large catalogue and corrections. Needs Linux's /proc.

    python benchmarks/server.py [--system NAME] [--workdir DIR] [--seconds 30] [--clients 16]

The server runs as its own process, on a scratch project, so no correction is left behind. The
clients share the machine with it. Texts come from the system's dev set, which the model has not
seen, and the server keeps no cache of answers.
"""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import string
import time
from pathlib import Path

import polib
from running import serving

from tarjam.commands import add_system_arguments, system_of
from tarjam.core.parallel import cores
from tarjam.pipeline.corpora import read_part
from tarjam.pipeline.train import config_of
from tarjam.translator.translator import trained_model

SHORT = range(3, 16)  # words
ENTRIES = 5_000
CORRECTIONS = 50
ROUNDS = 5


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def client(port, bodies, until, latencies):
    """One connection, one request after another. A library would cost more than the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = b"POST /translate HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    while (started := time.perf_counter()) < until:
        # Every tenth text has a name that is new, so that a cache of words could not stay flat.
        name = "".join(random.choices(string.ascii_lowercase, k=8)) * (random.random() < 0.1)
        body = random.choice(bodies).replace(b'"q": "', b'"q": "%s ' % name.encode())
        writer.write(b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body))
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        assert json.loads(answer)["translatedText"], answer
        latencies.append(time.perf_counter() - started)
    writer.close()


async def load(port, bodies, clients, seconds):
    latencies, started = [], time.perf_counter()
    await asyncio.gather(
        *(client(port, bodies, started + seconds, latencies) for _ in range(clients))
    )
    return latencies, time.perf_counter() - started


def short_requests(pid, port, languages, sources, args):
    texts = [text for text in sources if len(text.split()) in SHORT]
    bodies = [json.dumps({"q": text, **languages}).encode() for text in texts]
    asyncio.run(load(port, bodies, args.clients, args.seconds / ROUNDS))
    latencies, seconds, memory, cpu = [], 0, [megabytes(pid)], cpu_seconds(pid)
    for _ in range(ROUNDS):
        more, took = asyncio.run(load(port, bodies, args.clients, args.seconds / ROUNDS))
        latencies, seconds = latencies + more, seconds + took
        memory.append(megabytes(pid))
    shares = statistics.quantiles(latencies, n=100)
    words = statistics.mean(len(text.split()) for text in texts)
    print(f"{len(latencies):,} requests from {args.clients} clients")
    print(f"  {len(texts)} texts of {words:.1f} words on average")
    print(f"  {len(latencies) / seconds:.0f} a second")
    print(f"  median {shares[49] * 1000:.1f} ms, p99 {shares[98] * 1000:.1f} ms")
    print(f"  {(cpu_seconds(pid) - cpu) / len(latencies) * 1000:.2f} ms of the server's CPU each")
    print(f"  memory in MB, round by round: {' '.join(f'{size:.0f}' for size in memory)}")


def catalogue(sources):
    """Return a template of distinct messages of 2 to 8 words; every fifth has a placeholder."""
    lines = [words for text in sources if len(words := re.findall(r"[^\W\d_]{2,}", text)) > 1]
    runs = {
        " ".join(words[start : start + size]).capitalize()
        for words in lines
        for size in range(2, 9)
        for start in range(len(words) - size + 1)
    }
    template = polib.POFile()
    template.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for number, text in enumerate(random.sample(sorted(runs), ENTRIES)):
        has_argument = number % 5 == 0
        entry = polib.POEntry(msgid=text + " %s" * has_argument, flags=["c-format"] * has_argument)
        template.append(entry)
    return template


def large_catalogue(pid, http, languages, sources):
    template = catalogue(sources)
    upload = {"file": ("large.pot", str(template).encode())}
    cpu, started = cpu_seconds(pid), time.perf_counter()
    answer = http.post("/translate_file", data=languages, files=upload).raise_for_status()
    result = http.get(answer.json()["translatedFileUrl"]).text
    seconds, cpu = time.perf_counter() - started, cpu_seconds(pid) - cpu
    filled = sum(bool(entry.msgstr) for entry in polib.pofile(result))
    words = statistics.mean(len(entry.msgid.split()) for entry in template)
    print(f"A PO file of {ENTRIES:,} entries of {words:.1f} words, {filled:,} of them filled")
    print(f"  {seconds:.2f} s from upload to download, {cpu:.2f} s of the server's CPU")


def corrections(http, languages, pairs):
    """A request after a correction waits until that is learned, so this times the learning."""
    saving, learning = [], []
    for source, target in dict(pairs).items():
        started = time.perf_counter()
        if http.post("/corrections", json={"source": source, "translation": target}).is_success:
            saving.append(time.perf_counter() - started)
            http.post("/translate", json={"q": f"({source})", **languages}).raise_for_status()
            learning.append(time.perf_counter() - started)
        if len(saving) == CORRECTIONS:
            break
    print(f"{len(saving)} corrections")
    for name, times in (("acknowledged", saving), ("used for a similar sentence", learning)):
        median, most = statistics.median(times) * 1000, max(times) * 1000
        print(f"  {name}: median {median:.0f} ms, at most {most:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_system_arguments(parser)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--clients", type=int, default=16)
    args = parser.parse_args()
    random.seed(1)
    system = system_of(args)
    trained_model(system)
    config = config_of(system)
    pairs = [pair for part in config.parts(config.dev) for pair in read_part(config, part)]
    if not pairs:
        parser.error("the system's config needs a dev set")
    sources = [source for source, _ in pairs]
    languages = {"source": config.source, "target": config.target}
    print(f"{system.name} on {cores()} cores, load average {os.getloadavg()[0]:.1f} before")
    with serving(system, args.engine) as (pid, http):
        short_requests(pid, http.base_url.port, languages, sources, args)
        large_catalogue(pid, http, languages, sources)
        corrections(http, languages, pairs)


if __name__ == "__main__":
    main()
