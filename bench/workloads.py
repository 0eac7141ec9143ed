"""What is timed. Each workload yields pairs of a row's name and milliseconds."""

import itertools
import json
import time
import uuid
from collections.abc import Callable, Iterator

from home import Home
from invented import Inventor

Timings = Iterator[tuple[str, float]]
PAUSE_SECONDS = 0.3
RIVAL_HOOKS = {"SessionStart": "hook-context", "UserPromptSubmit": "hook-prompt", "PreToolUse": "hook-tool"}


def hooks(home: Home, invent: Inventor, rival: str = "") -> Timings:
    session = str(uuid.uuid4())
    call = {"tool_name": "Bash", "tool_input": {"command": f"make {invent.words(2)}"}}
    events: dict[str, dict[str, object]] = {
        "SessionStart": {"source": "startup"},
        "UserPromptSubmit": {"prompt": invent.words(14)},
        "PreToolUse": call,
        "PostToolUse": call | {"tool_response": {"stdout": invent.words(200), "stderr": ""}},
        "PostToolUseFailure": call | {"error": f"Exit code 2\nmake: unknown option --{invent.words(1)}"},
        "SubagentStart": {"agent_id": session, "agent_type": "general-purpose"},
        "Stop": {}, "Interrupt": {}, "PreCompact": {"trigger": "auto"}, "SessionEnd": {"reason": "other"},
    }
    for event, fields in events.items():
        if event == "Stop":
            home.transcript(session).write_text(invent.turn(session, home.project))
        yield f"hook {event}", home.hook(event, session, **fields)
    # The session that has just ended must be stored before its successor can be briefed.
    yield "hook SessionStart after /clear", home.hook("SessionStart", successor := str(uuid.uuid4()), source="clear")
    home.hook("SessionEnd", successor, reason="other")
    for event, command in RIVAL_HOOKS.items() if rival else ():
        time.sleep(PAUSE_SECONDS if event == "SessionStart" else 0)
        yield f"rival hook {event}", home.milliseconds([rival, command], home.payload(event, session, **events[event]))


def everyday(home: Home, invent: Inventor, rival: str) -> Timings:
    query, note = invent.words(8), f"n{invent.random.randrange(100):07}"
    for command in (["search", query], ["show", note], ["save", invent.words(20)], ["handoff", invent.words(20)],
                    ["reinforce", note], ["weaken", note], ["forget", note], ["restore", note], ["brief"], ["state"],
                    ["learn", "--problem", invent.words(8), "--fix", invent.words(8)], ["statusline"], ["config"]):
        yield f"crib {command[0]}", home.milliseconds([home.binary, *command])
    if rival:
        yield "rival crib search", home.milliseconds([rival, "search", query])


def whole_store(home: Home) -> Timings:
    for command in ("list", "todo", "status", "stats", "rules", "project", "promote", "reflect",
                    "reflect --evidence", "diary", "rebuild",
                    "report onboarding", "report velocity", "export", "import", "check", "tidy", "view --no-open"):
        yield f"crib {command}", home.milliseconds([home.binary, *command.split()])


def mcp(home: Home, invent: Inventor, rounds: int) -> Timings:
    start = time.perf_counter()
    with home.spawn("mcp") as server:
        assert server.stdin and server.stdout

        def send(method: str, **fields: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", "method": method, **fields}), file=server.stdin, flush=True)

        send("initialize", id=0, params={"protocolVersion": "2025-06-18", "capabilities": {},
                                         "clientInfo": {"name": "bench", "version": "1"}})
        server.stdout.readline()
        yield "mcp start", 1000 * (time.perf_counter() - start)
        send("notifications/initialized")
        for number in range(rounds):
            for tool, arguments in {"search": {"query": invent.words(8)}, "show": {"id": f"n{number % 100:07}"},
                                    "save": {"text": invent.words(20)}, "handoff": {"text": invent.words(20)}}.items():
                start = time.perf_counter()
                send("tools/call", id=f"{tool}{number}", params={"name": tool, "arguments": arguments})
                assert not json.loads(server.stdout.readline())["result"].get("isError")
                yield f"mcp {tool}", 1000 * (time.perf_counter() - start)


def delivery(home: Home, invent: Inventor, rounds: int) -> Timings:
    """From a note's file being edited to another window being told, asked as often as hooks can run."""
    ask = home.payload("PostToolUse", home.started_session(), tool_name="Bash", tool_input={"command": "ls"})
    with open(json.loads(home.crib("save", "--json", invent.words(10)))["path"], "a") as note:
        for number in range(rounds):
            time.sleep(0.2)
            start = time.perf_counter()
            print(f"edit{number}x", file=note, flush=True)
            while f"edit{number}x" not in home.run([home.binary, "hook"], ask):
                assert time.perf_counter() - start < 30, "the edit was never announced"
            yield "edit reaches a window", 1000 * (time.perf_counter() - start)


def capture(home: Home, invent: Inventor, megabytes: int, rounds: int) -> Timings:
    """The hook only queues the turn. The command after it returns once that is stored and indexed."""
    session = home.started_session()
    with home.transcript(session).open("w") as transcript:
        while transcript.tell() < megabytes << 20:
            turn = invent.turn(session, home.project, output_words=1)
            transcript.write(turn.replace('"tool_result",', f'"tool_result", "output": "{"log line " * 30_000}",'))
        transcript.flush()
        print(f"Taking in a transcript of {megabytes} MB peaks at {home.peak_megabytes('backfill'):.0f} MB.\n")
        home.await_quiet()
        for _ in range(rounds):
            print(invent.turn(session, home.project), end="", file=transcript, flush=True)
            queued = home.hook("Stop", session)
            yield f"capture a turn after {megabytes} MB", queued + home.milliseconds([home.binary, "list", "--limit", "1"])
            time.sleep(0.1)
    home.transcript(session).unlink()


def prompts(home: Home, invent: Inventor, row: str, goes_on: Callable[[int], bool]) -> Timings:
    """One session's prompts in quick succession. `goes_on` is given the number so far."""
    session = home.started_session()
    for _ in itertools.takewhile(goes_on, itertools.count()):
        yield row, home.hook("UserPromptSubmit", session, prompt=invent.words(14))
        time.sleep(0.01)


def while_running(home: Home, invent: Inventor, command: str) -> Timings:
    with home.spawn(command) as busy:
        yield from prompts(home, invent, f"prompt during {command}", lambda _: busy.poll() is None)


def sync(home: Home, invent: Inventor, rounds: int) -> Timings:
    remote = str(home.root / "remote.git")
    home.run(["git", "init", "-q", "--bare", remote])
    home.crib("sync", "init", remote)
    # Or the service would do some of the syncs that are timed.
    home.crib("sync", "pause")
    yield from while_running(home, invent, "sync")
    home.await_quiet()
    for _ in range(rounds):
        home.crib("save", invent.words(20))
        yield "sync, one note", home.milliseconds([home.binary, "sync"])
        yield "sync, no change", home.milliseconds([home.binary, "sync"])
