"""A throwaway home with one git project, in which programs are timed from spawn to exit."""

import json
import os
import re
import subprocess
import time
import uuid
from pathlib import Path


class Home:
    def __init__(self, root: Path, binary: str) -> None:
        self.root, self.binary, self.project = root, binary, root / "shop"
        self.store = root / ".claude/crib"
        self.transcripts = root / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(self.project))
        self.environment = {"HOME": str(root), "PATH": "/usr/bin:/bin", "CLAUDE_CODE_SESSION_ATTENDED": "1"}
        self.transcripts.mkdir(parents=True)
        self.project.mkdir()
        (root / ".gitconfig").write_text("[user]\nname = Dev\nemail = dev@example.com\n")
        (self.project / "README.md").write_text("# Shop\n\nAn online shop that sells invented things to invented people.\n")
        self.run(["git", "init", "-q", "-b", "main"])
        self.run(["git", "commit", "-q", "--allow-empty", "-m", "Start"])

    def run(self, command: list[str], given: str = "") -> str:
        done = subprocess.run(command, input=given, cwd=self.project, env=self.environment, capture_output=True, text=True)
        # `crib check` exits with 1 when it has findings.
        if done.returncode and command[1:2] != ["check"]:
            raise SystemExit(f"{' '.join(command)} exited with {done.returncode}: {done.stderr}")
        return done.stdout

    def spawn(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen([self.binary, *arguments], cwd=self.project, env=self.environment, text=True,
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def crib(self, *arguments: str) -> str:
        return self.run([self.binary, *arguments])

    def milliseconds(self, command: list[str], given: str = "") -> float:
        start = time.perf_counter()
        self.run(command, given)
        return 1000 * (time.perf_counter() - start)

    def peak_megabytes(self, *arguments: str) -> float:
        with self.spawn(*arguments) as command:
            return os.wait4(command.pid, 0)[2].ru_maxrss / 1024

    def transcript(self, session: str) -> Path:
        return self.transcripts / f"{session}.jsonl"

    def payload(self, event: str, session: str, **fields: object) -> str:
        return json.dumps({"hook_event_name": event, "session_id": session, "cwd": str(self.project),
                           "transcript_path": str(self.transcript(session)), **fields})

    def hook(self, event: str, session: str, **fields: object) -> float:
        return self.milliseconds([self.binary, "hook"], self.payload(event, session, **fields))

    def started_session(self) -> str:
        session = str(uuid.uuid4())
        self.hook("SessionStart", session, source="startup")
        return session

    def service_file(self, name: str) -> str:
        process = (self.store / "state/service.pid").read_text().split()[0]
        return Path("/proc", process, name).read_text()

    def service_megabytes(self, counter: str) -> float:
        return int(self.service_file("status").split(f"{counter}:")[1].split()[0]) / 1024

    def service_seconds(self) -> float:
        return sum(map(int, self.service_file("stat").split()[13:15])) / 100

    def await_quiet(self) -> None:
        """Waits until the service has used no processor time for long enough to have fallen idle."""
        before = -1.0
        while (now := self.service_seconds()) > before:
            before = now
            time.sleep(2.5)
