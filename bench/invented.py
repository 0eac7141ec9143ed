"""Seeded notes and transcripts, with word frequencies like those of real text."""

import itertools
import json
import random
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path

COMMON = """the to a of and in is for on with that it this we not be test file when use from run as error build
change config should add fix after before branch commit cache request user service""".split()
SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo zu ran tel mon sid par".split()
KINDS = ["fact"] * 12 + ["decision"] * 5 + ["preference", "rule", "todo"]


class Inventor:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        rare = {"".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 4))) for _ in range(40_000)}
        self.vocabulary = COMMON + self.random.sample(sorted(rare), len(rare))
        self.zipf = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.zipf, k=count))

    def date(self) -> str:
        return (datetime.now(timezone.utc) - timedelta(days=self.random.uniform(0, 60))).strftime("%FT%TZ")

    def notes(self, folder: Path, count: int) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            date = self.date()
            fields = {"id": f"n{number:07}", "kind": self.random.choice(KINDS), "title": self.words(7),
                      "topic": self.vocabulary[100 + self.random.randrange(40)], "created": date, "updated": date}
            head = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())
            (folder / f"note-{number}.md").write_text(f"---\n{head}---\n\n{self.words(self.random.randint(15, 120))}.\n")

    def turn(self, session: str, project: Path, output_words: int = 1500) -> str:
        """A prompt, a command with its output, and a reply, as Claude Code records them."""
        call = f"toolu_{self.random.getrandbits(64):x}"
        messages = [
            ("user", self.words(20)),
            ("assistant", [{"type": "tool_use", "id": call, "name": "Bash", "input": {"command": f"make {self.words(1)}"}}]),
            ("user", [{"type": "tool_result", "tool_use_id": call, "content": self.words(output_words)}]),
            ("assistant", [{"type": "text", "text": self.words(80) + "."}]),
        ]
        common = {"sessionId": session, "cwd": str(project), "gitBranch": "main",
                  "timestamp": datetime.now(timezone.utc).strftime("%FT%TZ")}
        return "".join(
            json.dumps({"type": role, "uuid": str(uuid.uuid4()), **common,
                        "message": {"id": uuid.uuid4().hex, "role": role, "content": content}}) + "\n"
            for role, content in messages)
