package dev.crib.agent.claude;

import com.fasterxml.jackson.databind.JsonNode;
import dev.crib.base.system.Io;
import dev.crib.base.text.Json;
import java.nio.file.Path;
import java.util.stream.Stream;

/** How much of the model's context a conversation takes, by its last reply's usage. */
public final class ContextUse {
    private static final int FIRST_LOOK = 16 << 10;
    private static final int LAST_LOOK = 4 << 20;

    private ContextUse() {}

    /** 0 if there is no reply since the last compaction. Only the end of the transcript is read. */
    public static long tokens(Path transcript) {
        long size = Io.size(transcript);
        long[] tokens = {-1};
        for (long look = FIRST_LOOK; tokens[0] < 0 && size > 0 && look <= LAST_LOOK; look *= 16) {
            long from = Math.max(0, size - look);
            Io.run(() -> RecordReader.read(transcript, from, (record, _, _) -> {
                JsonNode usage = record.path("message").path("usage");
                long used = Stream.of(
                                "input_tokens",
                                "cache_creation_input_tokens",
                                "cache_read_input_tokens",
                                "output_tokens")
                        .mapToLong(field -> usage.path(field).asLong())
                        .sum();
                if (Json.text(record, "subtype").equals("compact_boundary")) tokens[0] = 0;
                else if (used > 0
                        && Json.text(record, "type").equals("assistant")
                        && !record.path("isSidechain").asBoolean()) tokens[0] = used;
                return true;
            }));
            if (from == 0) break;
        }
        return Math.max(tokens[0], 0);
    }
}
