package dev.crib.agent.claude;

import dev.crib.agent.SessionId;
import dev.crib.agent.Step;
import dev.crib.agent.Transcripts;
import dev.crib.base.system.Io;
import dev.crib.base.text.Ids;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Claude Code's transcripts, which are JSON lines that only grow. A position is a byte's. */
record ClaudeTranscripts(Path projects) implements Transcripts {

    private static final int CHECKED_BYTES = 256;
    private static final int FIRST_LOOK = 16 << 10;
    private static final int LAST_LOOK = 4 << 20;

    @Override
    public List<Transcripts.File> all() {
        return Io.list(projects).stream()
                .flatMap(folder -> Io.list(folder).stream())
                .filter(file ->
                        Io.name(file).endsWith(".jsonl") && !Io.name(file).startsWith("agent-"))
                .flatMap(file -> SessionId.parse(Io.stem(file)).stream()
                        .map(session -> new Transcripts.File(ClaudeCode.NAME, session, file, Io.size(file))))
                .toList();
    }

    @Override
    public Optional<Path> launchFolder(Path transcript) {
        var folder = new StringBuilder();
        RecordReader.read(
                transcript,
                0,
                (record, _, _) -> folder.append(Json.text(record, "cwd")).isEmpty());
        return Optional.of(Path.of(Text.printable(folder.toString()))).filter(Path::isAbsolute);
    }

    @Override
    public long resume(Path transcript, Cursor cursor) {
        return cursor.position() > 0 && at(transcript, cursor.position()).equals(cursor) ? cursor.position() : 0;
    }

    @Override
    public Cursor read(Path transcript, long from, Consumer<Step> steps) {
        return at(transcript, StepReader.read(transcript, from, steps));
    }

    /** By the last reply's usage, so only the end of the file is read. */
    @Override
    public long contextTokens(Path transcript) {
        long size = Io.size(transcript);
        long[] tokens = {-1};
        for (long look = FIRST_LOOK; tokens[0] < 0 && size > 0 && look <= LAST_LOOK; look *= 16) {
            long from = Math.max(0, size - look);
            RecordReader.read(transcript, from, (record, _, _) -> {
                long used = ClaudeModel.tokens(record.path("message").path("usage"));
                boolean reply = Json.is(record, "type", "assistant") && !Json.flag(record, "isSidechain");
                if (Json.is(record, "subtype", "compact_boundary")) tokens[0] = 0;
                else if (reply && used > 0) tokens[0] = used;
                return true;
            });
            if (from == 0) break;
        }
        return Math.max(tokens[0], 0);
    }

    private static Cursor at(Path file, long offset) {
        int length = (int) Math.min(offset, CHECKED_BYTES);
        return new Cursor(offset, Ids.hash(Io.slice(file, offset - length, length)));
    }
}
