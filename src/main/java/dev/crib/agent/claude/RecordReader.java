package dev.crib.agent.claude;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.crib.base.text.Json;
import dev.crib.base.text.Text;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Streams a transcript's records. It parses only the fields that Crib reads, which are a small part of the bytes. */
final class RecordReader {
    private static final int LONGEST_LINE = 64 << 20;
    private static final Set<String> TYPES =
            Text.wordSet("user assistant attachment system queue-operation summary custom-title ai-title");
    private static final Set<String> FIELDS = Text.wordSet("""
            type subtype uuid timestamp cwd gitBranch entrypoint isSidechain isMeta isCompactSummary isApiErrorMessage origin
            promptSource toolDenialKind toolDenialByPerson toolCallEnded message attachment operation content reason summary leafUuid
            customTitle aiTitle
            """);

    /** Takes one record with the bytes that it spans, and says whether to go on. */
    interface Sink {
        boolean accept(ObjectNode record, long start, long end);
    }

    private RecordReader() {}

    /** Broken and overlong lines arrive as empty records. A half-written last line is left for the next read. */
    static void read(Path transcript, long from, Sink sink) {
        try (var file = new RandomAccessFile(transcript.toFile(), "r")) {
            file.seek(from);
            byte[] buffer = new byte[1 << 16];
            long lineOffset = from;
            long skipped = 0;
            int filled = 0;
            for (int count; (count = file.read(buffer, filled, buffer.length - filled)) > 0; ) {
                int lineStart = 0;
                int end = filled + count;
                for (int at = newline(buffer, filled, end); at < end; at = newline(buffer, lineStart, end)) {
                    long next = lineOffset + skipped + at + 1 - lineStart;
                    ObjectNode record = skipped > 0 ? Json.object() : parse(buffer, lineStart, at - lineStart);
                    if (!sink.accept(record, lineOffset, next)) return;
                    lineOffset = next;
                    skipped = 0;
                    lineStart = at + 1;
                }
                filled = end - lineStart;
                if (lineStart > 0) System.arraycopy(buffer, lineStart, buffer, 0, filled);
                if (filled == LONGEST_LINE) {
                    skipped += filled;
                    filled = 0;
                } else if (filled == buffer.length) {
                    buffer = Arrays.copyOf(buffer, buffer.length * 2);
                }
            }
            if (skipped == 0
                    && !Json.lenient(new String(buffer, 0, filled, UTF_8)).isEmpty())
                sink.accept(parse(buffer, 0, filled), lineOffset, lineOffset + filled);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int newline(byte[] buffer, int from, int to) {
        for (int at = from; at < to; at++) {
            if (buffer[at] == '\n') return at;
        }
        return to;
    }

    private static ObjectNode parse(byte[] buffer, int offset, int length) {
        ObjectNode record = Json.object();
        try (JsonParser parser = Json.MAPPER.createParser(buffer, offset, length)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) return record;
            for (String field; (field = parser.nextFieldName()) != null; ) {
                JsonToken value = parser.nextToken();
                // A successful call's structured result repeats the whole file, and nothing wanted follows it here.
                boolean result = field.equals("toolUseResult") && value == JsonToken.START_OBJECT;
                if (result && Stream.of("cwd", "timestamp", "uuid", "message").allMatch(record::has)) break;
                if (!FIELDS.contains(field)) parser.skipChildren();
                else if (value == JsonToken.VALUE_STRING) record.put(field, parser.getText());
                else if (value.isBoolean()) record.put(field, value == JsonToken.VALUE_TRUE);
                else if (value.isStructStart()) record.set(field, parser.readValueAsTree());
                if (field.equals("type") && !TYPES.contains(Json.text(record, field))) return Json.object();
            }
            return record;
        } catch (IOException _) {
            return Json.object();
        }
    }
}
